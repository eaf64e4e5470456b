"""Events that release 0.1.0 ranked by rules that have been mended since.

Those that it finished keep their ranks and trophies, and those that it left running finish.
`record_odd_events.py` says what happened in each.
"""

import json
from pathlib import Path

import pytest

from config.backups.reading import open_backup
from config.backups.restoring import restore_site
from tests.frontend.sharing.test_exports import document, sheet
from tests.stored_sites import figures
from tests.support.workers import do_due_work
from tests.tournaments.events.cup import HOUR_MS, Cup
from tests.tournaments.events.deciding import undo_decision
from tests.tournaments.events.refereeing import differences
from tournaments.core import clock
from tournaments.events.decisions.deciding import Consent, decide
from tournaments.events.decisions.sanctions import Disqualification
from tournaments.events.models import Credit, Event
from tournaments.matches.models import Result
from tournaments.players.accounts import delete_player, settle_departure
from tournaments.players.models import Departure, Player
from tournaments.ranked.bans import follow_ban
from tournaments.ranked.circuits.podiums import review_podium
from tournaments.ranked.models import Circuit
from tournaments.ratings.ledger import rebuild_pool
from tournaments.ratings.models import Pool, Trophy
from workers.players import DEPARTURE_LISTENERS

pytestmark = pytest.mark.slow
BACKUP = Path(__file__).with_name("odd_events.zip")
STORED = json.loads(BACKUP.with_suffix(".json").read_text())


class StoredCup(Cup):
    def __init__(self, name):
        event = Event.objects.get(name=name)
        self.id, self.url, self.organizer = event.pk, event.get_absolute_url(), event.created_by
        self.entries, self.people = list(self.record.roster), self.placed

    @property
    def trophies(self):
        """In the order of joining."""
        held = dict(Trophy.objects.filter(key=self.id).values_list("player", "rank"))
        return [held.get(player.pk) for player in self.people]


@pytest.fixture(autouse=True)
def upgraded(transactional_db, time, nudges, settings):
    with open_backup(str(BACKUP)) as backup:
        assert restore_site(backup) == []
        settings.SECRET_KEY = backup.secret_key
    time.jump(clock.to_ms(backup.manifest.made_at) - clock.now_ms())


def named(status):
    return [StoredCup(event.name) for event in Event.objects.filter(status=status)]


def set_ban(player, at):
    Player.objects.filter(pk=player.pk).update(banned_at=at, ban_reason="Cheating" if at else "")
    follow_ban(Player.objects.get(pk=player.pk))


def test_nothing_routine_changes_a_rank_a_trophy_a_point_or_a_rating():
    assert differences() == []
    Result.objects.filter(match__at_table__table__round__stage__event__status="finished").update(
        due_at=clock.now()
    )
    for cup in named("finished"):
        cup.advance()
    do_due_work()
    for circuit in Circuit.objects.all():
        review_podium(circuit.pk)
    for pool in Pool.objects.all():
        rebuild_pool(pool.pk)

    today = figures.read()
    for kind, stored in STORED.items():
        assert sorted(today[kind]) == sorted(stored), kind
    assert differences() == []

    cup = StoredCup("Never came")
    delete_player(cup.people[1])
    settle_departure(Departure.objects.get().pk, DEPARTURE_LISTENERS)
    assert cup.advance().ranks == [2, 1, 3]
    assert differences() == []


def test_pages_and_files_give_the_stored_ranks_and_say_where_todays_rules_differ(client):
    for cup in named("finished"):
        stored = dict(zip(cup.entries, cup.ranks, strict=True))
        by_api = client.get(f"/api/v1/events/{cup.id}/entrants/").json()["results"]
        for entrants in (document(client, cup)["entrants"], by_api):
            assert {one["id"]: one["rank"] for one in entrants} == stored
        assert [int(row["Rank"]) for row in sheet(client, cup, "standings")] == sorted(cup.ranks)

    cup = StoredCup("Never came")
    page = client.get(cup.url).text
    assert cup.record.todays_ranks()[cup.entries[0]] == 3
    assert 'id="kept-ranks"' in page
    assert cup.people[0].name in page.partition('<li data-rank="2">')[2].partition("</li>")[0]
    assert 'id="kept-ranks"' not in client.get(StoredCup("Plain").url).text


def test_a_ban_moves_only_the_stored_ranks():
    cup = StoredCup("Never came")
    set_ban(cup.people[1], clock.now())
    assert (cup.ranks, cup.trophies) == ([1, 3, 2], [1, None, 2])
    assert differences() == []
    set_ban(cup.people[1], None)
    assert (cup.ranks, cup.trophies) == ([2, 1, 3], [2, 1, None])


def test_a_decision_ranks_it_by_todays_rules_and_its_undo_puts_all_back():
    cup = StoredCup("Never came")
    before = figures.read()
    made = decide(cup.organizer, cup.id, Disqualification(cup.entries[2]), Consent("Rude"))
    do_due_work()
    assert (cup.ranks, cup.trophies) == ([2, 1, 3], [None, 1, None])
    assert not cup.event.keeps_ranks

    undo_decision(cup.organizer, cup.id, made.pk, reason="A mistake")
    do_due_work()
    after = figures.read()
    for kind in ("events", "circuits", "trophies", "ratings"):
        assert sorted(after[kind]) == sorted(before[kind]), kind
    assert cup.event.keeps_ranks
    assert differences() == []


def test_the_events_that_were_running_finish(time, client):
    running = named("running")
    assert len(running) == 9
    for cup in running:
        assert client.get(cup.url).status_code == 200
    for _ in range(8):
        time.jump(HOUR_MS)
        for cup in named("running"):
            cup.advance().play_round()
    for cup in running:
        assert (cup.event.status, cup.event.keeps_ranks) == ("finished", False)
        assert client.get(cup.url).status_code == 200
    do_due_work()

    assert differences() == []
    assert StoredCup("In the break").ranks[-1] == 5
    listed = Credit.objects.filter(entry=StoredCup("Signed in").entries[0])
    assert [(one.player.name, one.share) for one in listed] == [("claimant", 1)]
