from dataclasses import replace

import pytest

from tests.tournaments.formats.driving import Run, new_stage
from tournaments.formats.contract import Tier
from tournaments.formats.facts import Result, Status
from tournaments.formats.plan import final_ranks, qualifiers


def tiers_of(run):
    return {entrant: row.tier for entrant, row in run.rows().items()}


def finals(*runs):
    return [(row.entrant, row.rank, row.tier) for row in final_ranks([run.stage for run in runs])]


def next_stage(run, kind, **settings):
    following = Run(replace(new_stage(kind, 0, **settings), entrants=qualifiers(run.stage)))
    following.advance()
    return following


@pytest.mark.parametrize("kind", ["swiss", "round-robin", "arena"])
def test_nobody_has_never_played_while_their_first_table_is_to_come(kind):
    assert set(tiers_of(Run.start(kind, 5)).values()) == {Tier.PLAYED}


def test_a_bye_is_no_proof_of_having_come():
    run = Run.start("swiss", 5, rounds=1, qualify=4).play_out()
    assert run.points()[5] == 1
    assert (run.ranks()[5], tiers_of(run)[5]) == (5, Tier.NEVER_PLAYED)
    assert [entrant.id for entrant in qualifiers(run.stage)] == [1, 2, 3, 4]


def test_coming_to_a_table_and_finding_nobody_is_taking_part():
    run = Run.start("swiss", 2, rounds=1)
    run.finish(2)
    assert tiers_of(run) == {2: Tier.PLAYED, 1: Tier.NEVER_PLAYED}


def test_a_walkover_that_nobody_was_called_to_is_not():
    run = Run(new_stage("round-robin", 2))
    run.change(1, status=Status.WITHDRAWN)
    assert run.advance().over
    assert set(tiers_of(run).values()) == {Tier.NEVER_PLAYED}


def test_a_top_seed_with_a_bye_who_never_appears_is_last_in_a_knockout():
    run = Run.start("single-elimination", 3)
    run.finish(2, 3)
    run.finish(2)
    assert finals(run) == [(2, 1, Tier.PLAYED), (3, 2, Tier.PLAYED), (1, 3, Tier.NEVER_PLAYED)]


def test_someone_who_wins_twice_and_goes_home_gives_their_place_to_the_next():
    run = Run.start("swiss", 6, rounds=3, qualify=4)
    run.favourites_win()
    run.favourites_win()
    run.finish(*set(run.table_of(1).sides) - {1})
    run.play_out()
    order = list(run.rows())
    assert 1 in order[:4]
    assert [entrant.id for entrant in qualifiers(run.stage)] == [n for n in order if n != 1][:4]


def test_a_qualifier_who_misses_the_next_stage_has_still_played_in_the_event():
    first = Run.start("round-robin", 4, qualify=3).play_out()
    second = next_stage(first, "swiss", table_size=3, rounds=1)
    second.finish(2, 3)
    assert tiers_of(second)[1] is Tier.NEVER_PLAYED
    assert finals(first, second) == [
        (entrant, rank, Tier.PLAYED) for rank, entrant in enumerate((2, 3, 1, 4), 1)
    ]


def test_someone_disqualified_later_is_below_those_who_never_played():
    first = Run(new_stage("swiss", 4, rounds=1, qualify=2))
    first.change(4, status=Status.WITHDRAWN)
    first.change(3, status=Status.WITHDRAWN)
    first.advance()
    second = next_stage(first.play_out(), "swiss", rounds=1).play_out()
    second.change(1, status=Status.DISQUALIFIED)
    assert finals(first, second) == [
        (2, 1, Tier.PLAYED),
        (3, 2, Tier.NEVER_PLAYED),
        (4, 2, Tier.NEVER_PLAYED),
        (1, 4, Tier.DISQUALIFIED),
    ]


def test_a_qualifier_whose_opponents_all_leave_wins():
    first = Run.start("swiss", 4, rounds=1, qualify=2).play_out()
    second = Run(replace(new_stage("round-robin", 0), entrants=qualifiers(first.stage)))
    second.change(1, status=Status.WITHDRAWN)
    assert second.advance().over
    assert finals(first, second)[:2] == [(2, 1, Tier.PLAYED), (1, 2, Tier.PLAYED)]


def test_a_pause_in_an_arena_costs_no_place_but_a_missed_table_does():
    run = Run.start("arena", 4, qualify=4)
    run.favourites_win()
    run.change(1, status=Status.AWAY)
    run.change(2, status=Status.AWAY)
    run.now_ms = 60_000
    run.advance()
    run.finish(3)
    assert {entrant.id for entrant in qualifiers(run.stage)} == {1, 2, 3}
    run.change(4, ready_ms=70_000)  # Came back, and then paused.
    assert {entrant.id for entrant in qualifiers(run.stage)} == {1, 2, 3, 4}


def test_pausing_during_ones_first_table_is_not_never_playing():
    run = Run.start("arena", 2)
    run.change(1, status=Status.AWAY)
    assert tiers_of(run)[1] is Tier.PLAYED


def test_whoever_withdraws_from_their_first_table_is_no_longer_expected_at_it():
    run = Run.start("swiss", 2)
    run.change(1, status=Status.WITHDRAWN)
    assert tiers_of(run) == {2: Tier.PLAYED, 1: Tier.NEVER_PLAYED}


def test_finalists_who_both_miss_the_final_keep_the_order_of_the_stage_before():
    first = Run.start("round-robin", 4, qualify=2).play_out()
    second = next_stage(first, "single-elimination")
    second.record("final", {})
    assert second.advance().over
    assert [row[:2] for row in finals(first, second)] == [(1, 1), (2, 2), (3, 3), (4, 4)]


def test_a_void_match_is_no_proof_of_having_come():
    run = Run.start("swiss", 2, rounds=1)
    run.change(1, status=Status.WITHDRAWN)
    run.settle({"r1-t1": Result(void=True)})
    assert run.advance().over
    assert run.points()[2] == 1
    assert set(tiers_of(run).values()) == {Tier.NEVER_PLAYED}
