"""Four entrants stand for a large event here, which a reader does not store for themself."""

from datetime import timedelta
from decimal import Decimal
from itertools import count

import pytest
from django.core.cache import cache
from django.db import connection, transaction

from tests.support.racing import race
from tests.tournaments.events import deciding
from tests.tournaments.events.cup import Cup
from tournaments.core import clock
from tournaments.events.actions.entrants import entering
from tournaments.events.actions.entrants.members import rename_entrant
from tournaments.events.changes import note_change
from tournaments.events.models import PendingChange, StoredStanding, StoredView
from tournaments.events.reads import storing, view
from tournaments.events.reads.cache import cached, version_of
from tournaments.events.reads.view import EventView
from tournaments.matches.models import Match
from tournaments.players.models import Player

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time")]


@pytest.fixture
def cup(monkeypatch):
    monkeypatch.setattr(view, "LARGE", 4)
    started = Cup(people=4).start()
    EventView(started.event)
    return started


@pytest.fixture
def stores(monkeypatch):
    """The events whose whole record was read to store their view."""
    read, record = [], storing.Record
    monkeypatch.setattr(storing, "Record", lambda event: read.append(event.pk) or record(event))
    return read


def points(cup, viewer=None):
    seen = EventView(cup.event, viewer)
    placements = seen.placements(seen.current, cup.entries)
    return sum(one.standing.points for one in placements.values())


def test_every_kind_of_change_raises_the_version_and_nothing_else_does(cup):
    first, second = cup.running
    seen = [version_of(cup.event)]
    for change in (
        lambda: Match.objects.filter(pk=second.match_id).update(status="playing"),
        lambda: cup.decide(first),
        lambda: cup.decide(cup.record.matches[first.table_id][0], merit=lambda entry: entry),
        lambda: rename_entrant(cup.organizer, cup.id, cup.people[0].pk, "Ana"),
        lambda: Player.objects.filter(pk=cup.people[1].pk).update(deleted_at=clock.now()),
        lambda: entering.withdraw_from_event(cup.people[2], cup.id),
    ):
        change()
        seen.append(version_of(cup.event))
        assert seen[-1].number > seen[-2].number
        storing.store_view(cup.id)
        assert version_of(cup.event) == EventView(cup.event).version == seen[-1]
    Cup(bots=2).start()
    Match.objects.filter(pk=second.match_id).update(head=99)
    assert version_of(cup.event) == seen[-1]


def test_others_see_a_result_once_a_worker_has_stored_it(cup, stores):
    cup.decide(cup.running[0])
    assert (points(cup), points(cup, cup.organizer), stores) == (0, 0, [])
    storing.store_when_rested(cup.id)
    assert (points(cup), stores) == (1, [cup.id])


def test_whoever_made_a_change_sees_it_at_once(cup):
    deciding.give_penalty(cup.organizer, cup.id, cup.entries[0], Decimal(1), "Late")
    assert (points(cup, cup.people[0]), points(cup, cup.organizer), points(cup)) == (0, -1, -1)


def test_a_reader_stores_it_if_no_worker_has_or_the_event_is_small(cup, time, monkeypatch):
    first, second = cup.running
    cup.decide(first)
    PendingChange.objects.update(made_at=clock.now() - view.OVERDUE - timedelta(seconds=1))
    assert points(cup) == 1
    cup.decide(second)
    monkeypatch.setattr(view, "LARGE", 5)
    assert points(cup) == 2


def test_a_crowd_that_joins_leaves_the_storing_to_a_worker(monkeypatch):
    monkeypatch.setattr(view, "LARGE_BEFORE_START", 3)
    cup, counts = Cup(people=2), []
    EventView(cup.event)
    for name in ("Ana", "Ben"):
        entering.join_event(Player.objects.create(name=name), cup.id)
        counts.append(EventView(cup.event).summary.entrants)
    storing.store_when_rested(cup.id)
    assert (counts, EventView(cup.event).summary.entrants) == ([3, 3], 4)


def test_a_finished_event_never_shows_the_standings_of_a_running_one(cup):
    assert EventView(cup.play_out().event).summary.finishers == 4


def test_a_view_that_is_missing_or_of_another_layout_is_made_afresh(cup):
    cup.decide(cup.running[0])
    storing.store_view(cup.id)
    StoredView.objects.update(layout=0, summary=b"?")
    assert points(cup) == 1
    StoredView.objects.all().delete()
    assert points(cup) == 1


def test_many_changes_are_stored_together_and_a_worker_rests_in_between(
    cup, stores, time, nudges, django_capture_on_commit_callbacks
):
    def swept():
        nudges.clear()
        with django_capture_on_commit_callbacks(execute=True):
            storing.sweep_views()
        return list(nudges)

    for _ in range(3):
        note_change(cup.id)
    assert swept() == [(storing.STORE_TASK, cup.id)]
    storing.store_when_rested(cup.id)
    note_change(cup.id)
    storing.store_when_rested(cup.id)
    assert (stores, swept()) == ([cup.id], [])
    time.jump(60_000)
    assert swept() == [(storing.STORE_TASK, cup.id)]
    storing.store_when_rested(cup.id)
    time.jump(60_000)
    assert (stores, swept()) == ([cup.id] * 2, [])


def test_workers_seldom_store_a_view_that_nobody_reads_and_its_first_reader_catches_up(
    cup, stores, time, monkeypatch
):
    monkeypatch.setattr(storing, "monotonic", count().__next__)  # Each store takes a second.
    cache.clear()
    first, second = cup.running
    cup.decide(first)
    storing.store_when_rested(cup.id)
    cup.decide(second)
    time.jump(1000 * (storing.REST + 2))
    storing.store_when_rested(cup.id)
    PendingChange.objects.update(made_at=clock.now() - timedelta(seconds=2))
    assert (len(stores), points(cup)) == (1, 2)
    note_change(cup.id)
    storing.store_when_rested(cup.id)
    assert len(stores) == 3


def test_pages_are_told_only_once_the_view_has_the_change(cup, monkeypatch):
    told = []

    def tell(subject):
        told.append((subject, PendingChange.objects.filter(event=cup.id).exists()))

    monkeypatch.setattr(storing, "refresh_pages", tell)
    monkeypatch.setattr("tournaments.events.changes.refresh_pages", tell)
    entering.withdraw_from_event(cup.people[0], cup.id)
    assert told == []
    storing.store_view(cup.id)
    storing.store_view(cup.id)
    assert told == [(f"event:{cup.id}", False)]


def test_a_change_that_comes_while_the_view_is_made_stays_pending(cup, monkeypatch):
    record, (first, second) = storing.Record, cup.running
    cup.decide(first)
    with monkeypatch.context() as patched:
        patched.setattr(storing, "Record", lambda event: (record(event), cup.decide(second))[0])
        storing.store_view(cup.id)
    assert points(cup) == 1
    storing.store_view(cup.id)
    assert points(cup) == 2


def test_verify_finds_a_view_that_the_results_do_not_give(cup):
    assert list(storing.differences()) == []
    first, second = StoredStanding.objects.order_by("in_groups")[:2]
    StoredStanding.objects.filter(pk=first.pk).update(placement=second.placement)
    (found,) = storing.differences()
    assert cup.id in found


def test_the_changes_of_a_deleted_draft_are_dropped():
    note_change("nosuchcup")
    storing.store_when_rested("nosuchcup")
    assert not PendingChange.objects.exists()


def test_what_is_kept_is_made_once_for_each_version(cup):
    made = []

    def read():
        return cached(version_of(cup.event), "key", lambda: made.append(1) or len(made))

    assert (read(), read()) == (1, 1)
    note_change(cup.id)
    assert (read(), read()) == (2, 2)


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_a_crowd_waits_for_one_reader_who_takes_no_lock_on_the_event(stores):
    cup = Cup(bots=4).start()
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM events_event WHERE id = %s FOR NO KEY UPDATE", [cup.id])
        versions = race(*[lambda: EventView(cup.event).version] * 4)
    assert (len(set(versions)), stores) == (1, [cup.id])
