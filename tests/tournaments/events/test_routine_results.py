import pytest

from tests.tournaments.events.cup import IN_TEAMS, KNOCKOUT, SWISS, Cup
from tournaments.core.due import lease
from tournaments.events.driver import wakeups
from tournaments.events.driver.advance import advance_if_due
from tournaments.events.models import Event
from tournaments.matches.models import Result
from tournaments.matches.referee.outcome import Source
from tournaments.matches.settling import settle_results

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
