import tracemalloc
from collections import Counter
from itertools import combinations

import pytest

from tests.tournaments.formats.driving import Run, new_stage
from tests.tournaments.formats.golfers import BEST_KNOWN, repeats
from tournaments.formats.designs import design
from tournaments.formats.facts import Status
from tournaments.formats.registry import format_of
from tournaments.formats.report import count_repeats, report
from tournaments.formats.schedule import rounds_for_all_to_meet, schedule, scheduled_round
from tournaments.formats.score_lines import Kind
from tournaments.formats.starters import STARTERS


def meetings(rounds):
    return Counter(p for tables in rounds for t in tables for p in combinations(sorted(t), 2))


def seat_spread(rounds, players, size):
    seats = Counter(
        pair for tables in rounds for t in tables if len(t) == size for pair in enumerate(t)
    )
    counts = [[seats[seat, player] for seat in range(size)] for player in range(players)]
    return max(max(mine) - min(mine) for mine in counts)


def seats_everyone_once(rounds, players):
    return all(sorted(p for t in tables for p in t) == list(range(players)) for tables in rounds)


@pytest.mark.parametrize("cycles", [1, 2])
def test_pairs_all_meet_once_a_cycle_with_balanced_seats(cycles):
    for players in range(2, 71):
        rounds = schedule(players, 2, rounds_for_all_to_meet(players, 2), cycles)
        assert seats_everyone_once(rounds, players)
        assert meetings(rounds) == dict.fromkeys(combinations(range(players), 2), cycles)
        assert seat_spread(rounds, players, 2) <= 2 - cycles


@pytest.mark.parametrize(
    ("players", "size", "rounds"), [(9, 3, 4), (15, 3, 7), (16, 4, 5), (25, 5, 6)]
)
def test_everyone_meets_everyone_exactly_once_in_a_perfect_field(players, size, rounds):
    run = Run.start("round-robin", players, table_size=size).play_out()
    assert (run.stage.rounds_drawn, count_repeats(run.stage.tables)) == (rounds, 0)
    assert seat_spread([[t.sides for t in run.stage.tables]], players + 1, size) <= 1


def test_no_design_has_a_repeat():
    for size in (3, 4, 5):
        for players in range(size, 130, size):
            rounds = design(players, size)
            assert seats_everyone_once(rounds, players)
            assert set(meetings(rounds).values()) == {1}
    assert all(len(design(*key)) == (key[0] - 1) // (key[1] - 1) for key in STARTERS)


@pytest.mark.skipif(not BEST_KNOWN, reason="needs shared/data")
def test_the_best_known_schedules_are_matched_or_nearly():
    allowed = {(18, 3): 7, (32, 4): 16, (48, 4): 53, (65, 5): 101}
    for players, size, rounds in BEST_KNOWN:
        assert repeats(players, size, rounds) <= allowed.get((players, size), 0)


@pytest.mark.parametrize(("players", "size", "cycles"), [(11, 4, 1), (11, 4, 2), (26, 3, 1)])
def test_an_uneven_field_takes_turns_at_smaller_tables(players, size, cycles):
    rounds = schedule(players, size, rounds_for_all_to_meet(players, size), cycles)
    assert seats_everyone_once(rounds, players)
    assert {len(table) for tables in rounds for table in tables} == {size, size - 1}
    short = Counter(p for tables in rounds for t in tables if len(t) < size for p in t)
    turns = [short[player] for player in range(players)]
    assert max(turns) - min(turns) <= 1
    assert seat_spread(rounds, players, size) <= 1


def test_a_second_cycle_brings_together_those_whom_the_first_kept_apart():
    assert len(meetings(schedule(20, 4, 5))) < len(meetings(schedule(20, 4, 5, 2)))


def test_a_field_too_large_to_search_still_has_a_schedule():
    assert seats_everyone_once(schedule(299, 5, 20), 299)


def test_a_leaver_forfeits_the_rest_and_gets_no_point_for_a_bye():
    run = Run.start("round-robin", 5, strike_leavers=False)
    run.change(2, status=Status.WITHDRAWN)
    run.play_out()
    assert [line.kind for line in run.rows()[2].lines] == [Kind.PLAYED] + [Kind.FORFEIT] * 3
    assert run.points() == {1: 4, 3: 3, 4: 2, 5: 0, 2: 1}


def test_groups_are_even_in_strength_and_ranked_side_by_side():
    rows = Run.start("round-robin", 7, groups=2).play_out().rows()
    assert [(row.entrant, row.group[-1], row.group_rank) for row in rows.values()] == [
        (1, "A", 1),
        (2, "B", 1),
        (3, "B", 2),
        (4, "A", 2),
        (6, "B", 3),
        (5, "A", 3),
        (7, "B", 4),
    ]


def test_pairs_that_never_meet_are_foreseen_and_counted():
    stage = Run.start("round-robin", 11, table_size=4).play_out().stage
    unmet = 55 - len(meetings([[table.sides for table in stage.tables]]))
    warnings = report([stage]).warnings
    assert "some may never meet" in warnings[0]
    assert warnings[-1] == f"Round robin: this draw leaves {unmet} of 55 pairs unmet."


@pytest.mark.parametrize(
    ("entrants", "size", "groups"), [(7, 2, 1), (7, 4, 2), (9, 3, 1), (18, 3, 2), (16, 4, 1)]
)
def test_there_is_no_warning_where_everyone_meets_once(entrants, size, groups):
    run = Run.start("round-robin", entrants, table_size=size, groups=groups).play_out()
    assert report([run.stage]).warnings == []


def test_a_lower_bound_on_the_rounds_is_not_given_as_a_promise():
    stage = new_stage("round-robin", 11, table_size=4, rounds=2)
    assert format_of(stage).cautions(stage.settings, 11)[0].endswith("takes at least 4.")


def test_a_shortened_schedule_does_not_promise_everyone_a_bye():
    stage = Run.start("round-robin", 7, rounds=3).play_out().stage
    byes = [table for table in stage.tables if table.is_bye]
    assert len({table.sides for table in byes}) == 3
    assert byes[0].reasons[0].text.endswith("Nobody has a second bye before all have had one.")


@pytest.mark.parametrize("size", [2, 4, 5])
def test_a_round_of_a_huge_field_is_drawn_without_the_others(size):
    """As a site may have stored one before there was a limit."""
    schedule.cache_clear()
    tracemalloc.start()
    try:
        drawn = [scheduled_round(9_999, size, 100, 2, index) for index in (0, 101)]
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert seats_everyone_once(drawn, 9_999)
    assert peak < 20_000_000
    assert schedule.cache_info().currsize == 0


def test_rounds_that_are_drawn_alone_repeat_no_meeting_and_give_each_seat_in_turn():
    rounds = [scheduled_round(1000, 4, 8, 1, index) for index in range(8)]
    assert set(meetings(rounds).values()) == {1}
    seats = Counter(pair for tables in rounds for table in tables for pair in enumerate(table))
    assert set(seats.values()) == {2}
