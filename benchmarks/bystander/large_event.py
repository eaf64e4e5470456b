"""A Swiss event at real tables, in its third round. Django must be set up before the import."""

from random import Random

import httpx
from django.test import Client

from benchmarks import big_event
from benchmarks.bystander.costly import Subject
from benchmarks.delay_proxy import LOOPBACK
from benchmarks.load.link import PATIENCE_S
from benchmarks.scratch_django import vacuum
from tournaments.players.models import Scope
from tournaments.players.tokens import issue_token

SWISS = {"format": "swiss", "table_size": 2, "rounds": 9}
MOST_CARDS = 240
"""As many as one page prints. So many of the entrants are imported, and the rest have accounts."""


def large_event(port: int, entrants: int) -> Subject:
    cards = min(MOST_CARDS, entrants // 2)
    organizer, *accounts = big_event.create_accounts(entrants - cards + 1, "entrant")
    event = big_event.schedule_event(organizer, accounts, SWISS, is_over_the_board=True)
    token = issue_token(organizer, scopes=[Scope.ORGANIZE])
    _import(port, event.pk, token, [f"Guest {number}" for number in range(cards)])
    big_event.start_event(organizer, event.pk)
    for number in range(2):
        ended = big_event.running_matches(event.pk)
        big_event.end_matches(ended, Random(number))
        big_event.advance_event(event.pk)
    vacuum()
    browser = Client()
    assert organizer.user
    browser.force_login(organizer.user)
    session = browser.cookies["sessionid"].value
    return Subject(event.pk, entrants, [match.pk for match in ended], token, session)


def _import(port: int, event_id: str, token: str, names: list[str]) -> None:
    with httpx.Client(
        base_url=f"http://{LOOPBACK}:{port}/api/v1/events/{event_id}/entrants/",
        headers={"Authorization": f"Bearer {token}"},
        timeout=PATIENCE_S,
        trust_env=False,
    ) as api:
        listed = {"text": "\n".join(["Name", *names])}
        plan = api.post("import/preview/", json=listed).raise_for_status().json()
        api.post("import/", json=listed | {"token": plan["token"]}).raise_for_status()
