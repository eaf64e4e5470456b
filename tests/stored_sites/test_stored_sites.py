"""The site that each release stored opens in this one. `record.py` makes a release's own."""

import io
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.test import Client
from django.urls import reverse

from config.backups.reading import open_backup
from config.backups.restoring import restore_site
from config.launcher.locks import wait_until
from tests.stored_sites import figures, released
from tests.support.people import play_on, play_together
from tests.support.servers import PATIENCE_S
from tests.support.workers import do_due_work
from tournaments.core import clock
from tournaments.events.models import Event
from tournaments.events.reads.record import Record
from tournaments.fair_play.moderators import PERMISSION
from tournaments.matches.advance import advance_match
from tournaments.matches.models import LogEntry, Match, Outage
from tournaments.matches.referee.outages import RECONNECT_MS
from tournaments.players.models import User
from tournaments.ratings.ledger import rebuild_pool
from tournaments.ratings.models import LedgerRow, Pool
from workers.fair_play import close_the_abandoned

each_release = pytest.mark.parametrize("path", released.BACKUPS, ids=lambda path: path.stem)


@each_release
def test_no_released_migration_has_changed(path):
    today = released.migration_digests()
    stored = released.facts_of(path)["migrations"]
    changed = [name for name, digest in stored.items() if today.get(name) != digest]
    assert changed == [], "Put these back as they were, and add a new migration instead."


@each_release
def test_a_stored_site_is_restored_and_carries_on(path, start_web, time, nudges, settings):
    facts = released.facts_of(path)
    with open_backup(str(path)) as backup:
        assert restore_site(backup) == []
        settings.SECRET_KEY = backup.secret_key
    time.jump(clock.to_ms(backup.manifest.made_at + timedelta(days=1)) - clock.now_ms())

    changes = rating_changes()
    close_the_abandoned()
    for pool in Pool.objects.all():
        rebuild_pool(pool.pk)
    assert rating_changes() == changes
    today = figures.read()
    for kind, stored in facts["figures"].items():
        assert sorted(today[kind]) == sorted(stored), kind
    visit_pages(facts)
    come_back(facts)
    resume_without_loss(start_web, time)
    play_a_move(facts, time)
    finish_the_event(facts["running_event"], time)

    said = io.StringIO()
    call_command("verify", stdout=said)
    assert said.getvalue().startswith("No differences.")


def rating_changes():
    return {(row.match_id, row.player_id): row.change for row in LedgerRow.objects.all()}


def visit_pages(facts):
    ended = {match.game: match.pk for match in Match.objects.filter(status="finished")}
    replays = [reverse("match-replay", args=[match_id]) for match_id in ended.values()]
    for page in (*facts["pages"], *replays):
        assert Client().get(page, follow=True).status_code == 200, page


def come_back(facts):
    account, member = facts["account"], Client()
    typed = {"login": account["username"], "password": account["password"]}
    member.post(reverse("account_login"), typed)
    assert member.get("/api/v1/me/").json()["player"]["name"] == account["username"]
    assert (
        with_token(facts["token"]).get("/api/v1/me/").json()["player"]["name"]
        == account["username"]
    )
    assert User.objects.get(username=facts["moderator"]).has_perm(PERMISSION)

    guest = Client()
    guest.cookies.load(facts["guest"]["cookies"])
    assert guest.get("/api/v1/me/").json()["player"]["name"] == facts["guest"]["name"]


def resume_without_loss(start_web, time):
    with_people = Match.objects.filter(ended_at=None, seats__player__bot_level="")
    heads = dict(with_people.order_by("pk").values_list("pk", "head"))
    assert heads
    for match_id in list(heads)[::2]:  # A worker may get to a match before any web process is up.
        advance_match(match_id)
    web = start_web()
    assert wait_until(Outage.objects.exists, PATIENCE_S)
    web.stop()
    time.run(RECONNECT_MS)
    for match_id, head in heads.items():
        advance_match(match_id)
        log = LogEntry.objects.filter(match=match_id, seq__gte=head).order_by("seq")
        last, *since = log
        resumed = next(entry for entry in since if entry.kind != "paused")
        assert resumed.kind == "resumed"
        assert resumed.match_ms - last.match_ms < 60_000
        assert "timed_out" not in {entry.kind for entry in since}
        assert Match.objects.get(pk=match_id).status == "playing"


def play_a_move(facts, time):
    guest = with_token(facts["guest"]["token"])
    match = Match.objects.get(ended_at=None, game="beesmart", kind="casual")
    address = f"/api/v1/matches/{match.pk}/"
    for _ in range(20):
        state = guest.get(address).json()
        if ready := [action for action in state["legal"] if action["type"] != "swap"]:
            break
        play_on(match.pk, time, steps=1)
    move = {"id": "after-the-restore", "turn": state["turn"], "action": ready[0]}
    answer = guest.post(f"{address}actions/", move, content_type="application/json")
    assert answer.json()["seq"] > state["seq"]


def finish_the_event(event_id, time):
    running = [played.match_id for played in Record(Event.objects.get(pk=event_id)).running()]
    play_together(running, time)
    assert {Match.objects.get(pk=match_id).result.source for match_id in running} == {"play"}
    do_due_work()
    assert Event.objects.get(pk=event_id).status == Event.Status.FINISHED


def with_token(token):
    return Client(headers={"Authorization": f"Bearer {token}"})
