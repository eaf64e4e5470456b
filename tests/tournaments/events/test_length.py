"""Rounds that are added or dropped while an event runs, and an early finish."""

import pytest

from tests.tournaments.events.cup import KNOCKOUT, Cup, refused
from tests.tournaments.events.deciding import facts_of
from tests.tournaments.events.refereeing import catch_up, differences, look, make, undo
from tournaments.events.actions.control import pausing
from tournaments.events.decisions.length import Finish, Rounds
from tournaments.ratings.models import Trophy

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time")]

FIVE_ROUNDS = {"format": "swiss", "rounds": 5, "table_size": 2}
ROUND_ROBIN = {"format": "round-robin", "table_size": 2}


@pytest.mark.parametrize("stage", [FIVE_ROUNDS, ROUND_ROBIN])
def test_dropped_rounds_are_not_played_and_can_be_added_again_after_the_end(stage):
    cup = Cup(stage, people=6).start().play_round()
    make(cup, Rounds(1, 2))
    assert (cup.play_round().event.status, cup.rounds) == ("finished", 2)
    ended = facts_of(catch_up(cup))

    assert "reopens" in look(cup, Rounds(1, 3)).effects.tables[-1]
    added = make(cup, Rounds(1, 3))

    assert (len(cup.running), cup.rounds) == (3, 3)
    undo(cup, added, replays=True)
    assert facts_of(cup) == ended
    assert cup.event.stages.get().settings["rounds"] == stage.get("rounds")
    assert differences() == []


def test_rounds_that_cannot_be_had_are_refused():
    cup = Cup(ROUND_ROBIN, people=4).start().play_round()
    for rounds in (1, 4, -1):
        assert refused(look, cup, Rounds(1, rounds)) == "bad_rounds"
    assert refused(look, cup, Rounds(1, 3)) == "no_change"
    assert refused(look, cup, Rounds(2, 3)) == "no_such_stage"
    assert refused(look, Cup(KNOCKOUT, people=4).start(), Rounds(1, 1)) == "fixed_rounds"
    assert refused(look, Cup(people=4), Rounds(1, 1)) == "not_started"


def test_finishing_now_drops_a_round_in_which_nothing_was_played_with_its_bye():
    cup = catch_up(Cup(FIVE_ROUNDS, people=5).start().play_round().play_round())
    before = facts_of(cup)
    assert "Round 3 will not be played." in look(cup, Finish()).effects.tables

    made = make(cup, Finish())

    record = cup.record
    rows = record.current.format.standings(record.facts_of(record.current))
    assert sum(row.points for row in rows) == 6
    assert (cup.ranks[0], Trophy.objects.get(rank=1).player) == (1, cup.people[0])
    assert differences() == []
    undo(cup, made)
    assert facts_of(cup) == before


def test_finishing_a_paused_event_keeps_the_results_that_are_in():
    cup = Cup(FIVE_ROUNDS, people=4).start().play_round()
    done, unfinished = cup.running
    cup.decide(done)
    pausing.pause_event(cup.organizer, cup.id)
    assert unfinished.table.title in look(cup, Finish()).effects.tables[0]
    make(cup, Finish())
    assert (cup.event.status, cup.running, cup.ranks[0]) == ("finished", [], 1)


@pytest.mark.parametrize("break_s", [0, 30])
def test_finishing_before_the_final_ranks_by_the_first_stage(break_s, time):
    first = FIVE_ROUNDS | {"rounds": 1, "qualify": 2}
    cup = Cup(first, KNOCKOUT, people=4, break_s=break_s).start().play_round()
    made = make(cup, Finish())
    assert (cup.event.status, len(cup.record.reached)) == ("finished", 1)
    assert differences() == []
    undo(cup, made)
    time.run(break_s * 1000)
    assert [set(one.sides) for one in cup.advance().running] == [set(cup.entries[:2])]


def test_an_event_in_which_nothing_was_played_cannot_finish():
    assert refused(look, Cup(people=4).start(), Finish()) == "no_standings"
