"""Transactions that really overlap, each on a connection of its own."""

from functools import partial
from threading import Barrier

import pytest
from django.db import transaction

from tests.support.racing import race
from tests.tournaments.events.cup import HOUR_MS, Cup, person, told
from tournaments.core.due import lease, overdue
from tournaments.events.actions.entrants import entering
from tournaments.events.actions.setup.recurring import create_next
from tournaments.events.changes import make_due
from tournaments.events.driver import advance, rounds, wakeups
from tournaments.events.models import Entry, Event, TableMatch
from tournaments.matches import settling
from tournaments.matches.models import Result
from workers.matches import RESULT_LISTENERS, settle_results

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("time", "nudges")]


def test_two_joins_at_the_same_moment_give_one_entry():
    cup, ann = Cup(), person()
    entries = race(*[partial(entering.join_event, ann, cup.id)] * 4)
    assert set(entries) == {Entry.objects.get()}


def test_several_workers_start_an_event_once(time):
    cup = Cup(bots=4)
    time.run(HOUR_MS)
    race(*[cup.advance] * 3)
    assert (cup.rounds, TableMatch.objects.count()) == (1, 2)


@pytest.mark.slow
def test_workers_that_are_nudged_together_read_the_event_once(time, monkeypatch):
    cup, runs = Cup(bots=4).start(), []
    make_due(cup.id)
    monkeypatch.setattr(advance, "advance_event", lambda _: runs.append(cup.advance()))
    race(*[partial(advance.advance_if_due, cup.id)] * 3)
    assert len(runs) == 1


def test_the_last_two_tables_end_and_settle_together_and_the_round_closes_once(time):
    cup = Cup(bots=4).start()
    both_written = Barrier(2, timeout=30)

    def finish(played):
        with transaction.atomic():
            cup.decide(played)
            both_written.wait()
            seen = Result.objects.count()
            both_written.wait()
        assert seen == 1, "Each table must be blind to the other's result."
        settling.settle_results(Result.objects.filter(match=played.match_id), RESULT_LISTENERS)
        advance.advance_if_due(cup.id)

    race(*[partial(finish, played) for played in cup.running])
    assert (cup.rounds, len(cup.running)) == (2, 2)


def test_a_round_still_closes_once_if_the_worker_dies_while_opening_the_next(time, monkeypatch):
    cup = Cup(bots=4).start()
    for played in cup.running:
        cup.decide(played)
    race(settle_results, settle_results)

    def die(*_):
        raise SystemExit

    with monkeypatch.context() as patch, pytest.raises(SystemExit):  # noqa: PT012
        patch.setattr(rounds, "open_tables", die)
        cup.advance()
    assert cup.rounds == 1
    time.run(1000)
    assert lease(Event.objects.all()) == [cup.id]
    assert (cup.advance().rounds, len(cup.running)) == (2, 2)


def test_a_round_still_closes_once_if_the_worker_dies_between_a_result_and_the_standings(time):
    cup = Cup(bots=2).start()
    cup.decide(cup.running[0])

    def die(_):
        raise SystemExit

    with pytest.raises(SystemExit):
        settling.settle_results(Result.objects.all(), [wakeups.note_results, die])
    time.run(1000)
    assert lease(Event.objects.all()) == []
    assert overdue(Result.objects.all()).count() == 1
    race(settle_results, settle_results)
    time.run(1000)
    assert lease(Event.objects.all()) == [cup.id]
    race(*[cup.advance] * 2)
    assert (cup.rounds, len(cup.running)) == (2, 1)


def test_joins_and_withdrawals_at_once_keep_the_cap_and_the_order():
    cup, newcomers = Cup(people=5, max_entrants=3), [person() for _ in range(3)]
    race(
        *[partial(entering.withdraw_from_event, player, cup.id) for player in cup.people[:2]],
        *[partial(entering.join_event, player, cup.id) for player in newcomers],
    )
    assert cup.placed == cup.people[2:]
    assert set(cup.waiting) == set(newcomers)
    assert told("event-promoted") == cup.people[3:]


def test_the_last_place_goes_to_one_of_those_who_ask_at_once():
    cup = Cup(people=1, max_entrants=2)
    race(*[partial(entering.join_event, person(), cup.id) for _ in range(4)])
    assert (len(cup.placed), len(cup.waiting)) == (2, 3)


def test_several_workers_send_one_reminder_and_create_one_next_event(time):
    cup = Cup(people=2, repeats="weekly")
    time.run(HOUR_MS - 60_000)
    race(*[cup.advance] * 3)
    assert told("event-reminder") == cup.people
    race(*[partial(create_next, cup.start().event.recurrence_id)] * 3)
    assert Event.objects.count() == 2
