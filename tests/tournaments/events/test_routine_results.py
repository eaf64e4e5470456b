from collections import Counter

import pytest

from tests.support.rated import rate_all, recount_all
from tests.support.rows import rows_read
from tests.tournaments.events.cup import IN_TEAMS, KNOCKOUT, SWISS, Cup
from tournaments.core.due import lease
from tournaments.events import changes
from tournaments.events.driver import wakeups
from tournaments.events.driver.advance import advance_if_due
from tournaments.events.models import Event
from tournaments.events.reads.storing import STORE_TASK
from tournaments.matches.models import Result
from tournaments.matches.referee.outcome import Source
from tournaments.matches.settling import settle_results
from tournaments.ratings.ledger import RATE_TASK
from tournaments.ratings.models import Rating
from tournaments.ratings.overall import RECOUNT_TASK
from workers.matches import RESULT_LISTENERS

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time")]


def wakes_the_driver(cup):
    """Settles what is unsettled, as a worker would."""
    before = cup.event.due_at
    settle_results(Result.objects.all(), [wakeups.note_results])
    return cup.event.due_at != before


@pytest.mark.parametrize(("stage", "terms"), [(SWISS, {}), (KNOCKOUT, {}), (SWISS, IN_TEAMS)])
def test_only_the_last_result_of_a_round_wakes_the_driver(stage, terms):
    cup = Cup(stage, bots=8, **terms).start()
    *others, last = cup.running
    assert others
    for played in others:
        cup.decide(played)
        assert not wakes_the_driver(cup)
    cup.decide(last)
    assert wakes_the_driver(cup)


@pytest.mark.parametrize("stage", [SWISS, KNOCKOUT, {"format": "round-robin"}])
@pytest.mark.parametrize("absentees", [1, 2])
def test_a_no_show_leaves_the_driver_nothing_to_do_until_the_round_ends(stage, absentees):
    cup = Cup(stage, people=4).start()
    first, last = cup.running
    cup.decide(first, absent=first.sides[:absentees], source=Source.WALKOVER)
    assert not wakes_the_driver(cup)
    assert (cup.advance().running, cup.rounds) == ([last], 1)
    cup.decide(last)
    assert wakes_the_driver(cup)


def test_tables_that_end_together_wake_it():
    cup = Cup(bots=4).start()
    for played in cup.running:
        cup.decide(played)
    assert wakes_the_driver(cup)


@pytest.mark.parametrize(
    ("stage", "how"),
    [
        (KNOCKOUT, {"merit": lambda _: 0}),
        (SWISS | {"series": 3}, {}),
        (SWISS, {"source": Source.VOID}),
        ({"format": "arena"}, {}),
    ],
    ids=["play-off", "series", "void", "arena"],
)
def test_a_result_after_which_there_is_more_to_play_wakes_it(stage, how):
    cup = Cup(stage, bots=4).start()
    first, _ = cup.running
    cup.decide(first, **how)
    assert wakes_the_driver(cup)


def test_a_revised_result_wakes_it():
    cup = Cup(bots=4).start()
    played = cup.running[0]
    cup.decide(played)
    assert not wakes_the_driver(cup)
    played.match.refresh_from_db()
    cup.decide(played, merit=lambda entry: entry)
    assert wakes_the_driver(cup)


@pytest.mark.parametrize("is_swept", [False, True])
def test_of_several_nudges_only_the_first_reads_the_event(
    is_swept, time, django_assert_num_queries
):
    cup = Cup(bots=2).start()
    cup.decide(cup.running[0])
    assert wakes_the_driver(cup)
    if is_swept:
        time.run(1000)
        assert lease(Event.objects.all()) == [cup.id]
    advance_if_due(cup.id)
    assert cup.rounds == 2
    with django_assert_num_queries(1):
        advance_if_due(cup.id)


@pytest.mark.parametrize(
    ("stage", "wakings"), [(SWISS, 0), (SWISS | {"series": 3}, 1), ({"format": "arena"}, 1)]
)
def test_a_batch_makes_the_same_queries_and_nudges_for_any_number_of_results(
    stage, wakings, nudges, django_capture_on_commit_callbacks
):
    cup = Cup(stage, people=12).start()
    warm_up, lone, *several, _ = cup.running
    queries = []
    for batch in ([warm_up], [lone], several):
        for played in batch:
            cup.decide(played)
        nudges.clear()
        with rows_read() as reading, django_capture_on_commit_callbacks(execute=True):
            settle_results(Result.objects.all(), RESULT_LISTENERS)
            rate_all()
            recount_all()
        queries.append(len(reading.statements))
        assert Counter(task for task, *_ in nudges) == Counter(
            {changes.ADVANCE_TASK: wakings, STORE_TASK: 1, RATE_TASK: 1, RECOUNT_TASK: 1}
        )
    assert queries[1] == queries[2]
    assert Rating.objects.count() == 10


def test_settling_a_no_show_reads_no_more_rows_in_a_larger_event():
    rows = []
    for people in (4, 4, 12):  # The first also makes the pool.
        cup = Cup(people=people).start()
        first = cup.running[0]
        cup.decide(first, absent=first.sides[:1], source=Source.WALKOVER)
        with rows_read() as reading:
            settle_results(Result.objects.all(), RESULT_LISTENERS)
            advance_if_due(cup.id)
        rows.append(reading.rows)
    assert rows[1] == rows[2]
