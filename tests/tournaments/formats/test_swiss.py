from collections import Counter, defaultdict
from dataclasses import replace
from fractions import Fraction
from itertools import combinations
from random import Random

import pytest

from tests.tournaments.formats.driving import Run
from tournaments.formats.facts import Result, Status
from tournaments.formats.grouping import group
from tournaments.formats.pairing import pair
from tournaments.formats.plan import read_settings
from tournaments.formats.pool import Pool
from tournaments.formats.rehearsal import rehearse
from tournaments.formats.report import count_repeats, report
from tournaments.formats.score_lines import Kind
from tournaments.formats.seating import Seats


def rehearsed(entrants, seed=1, **settings):
    return rehearse([read_settings({"format": "swiss", **settings})], entrants, seed, 1000)[0]


def pool_after(entrants, table_size, rounds, lots, *, fair_seats=False):
    """A field with random scores, after rounds that were seated at random."""
    sides, met, seats = list(range(entrants)), defaultdict(dict), Seats()
    for _ in range(rounds):
        lots.shuffle(sides)
        for start in range(0, entrants, table_size):
            table = sides[start : start + table_size]
            seats.add(seats.arrange(table) if fair_seats else table)
            for a, b in combinations(table, 2):
                met[a][b] = met[b][a] = met[a].get(b, 0) + 1
    scores = {side: 60 * lots.randint(0, 2 * rounds) for side in range(entrants)}
    return Pool(sorted(scores, key=scores.get, reverse=True), scores, met, seats, Counter())


def every_draw(sides, table_size):
    if not sides:
        yield []
        return
    for others in combinations(sides[1:], table_size - 1):
        for rest in every_draw([side for side in sides[1:] if side not in others], table_size):
            yield [(sides[0], *others), *rest]


def faults(pool, tables):
    """Repeats, total gap, squared gaps."""
    pairs = [pair for table in tables for pair in combinations(table, 2)]
    gaps = [abs(pool.scores[a] - pool.scores[b]) for a, b in pairs]
    return sum(pool.met[a].get(b, 0) for a, b in pairs), sum(gaps), sum(gap**2 for gap in gaps)


def floats(pool, tables):
    """From the top down, how many tables reach below each score."""
    scores = [sorted(pool.scores[side] for side in table) for table in tables]
    steps = sorted(set(pool.scores.values()), reverse=True)
    return [sum(mine[0] < step <= mine[-1] for mine in scores) for step in steps]


def test_pairs_are_the_best_of_every_possible_draw():
    lots = Random(1)
    for _ in range(60):
        pool = pool_after(8, 2, lots.randint(1, 7), lots)
        lean = {side: max(-4, min(4, pool.seats.lean(side))) for side in range(8)}
        barred = {side: pool.seats.barred(side, 2) for side in range(8)}

        def cost(tables, pool=pool, lean=lean, barred=barred):
            repeats, _, squares = faults(pool, tables)
            clashes = sum(
                barred[a] == barred[b] and sum(barred[a]) == 1
                for a, b in tables
                if not (pool.leads(a) and pool.leads(b))
            )
            balance = sum(abs(lean[a] - lean[b]) for a, b in tables)
            return repeats, clashes, floats(pool, tables), squares, -balance

        assert cost(pair(pool, rounds_left=1)) == min(map(cost, every_draw(pool.ranked, 2)))


@pytest.mark.parametrize(("entrants", "table_size"), [(9, 3), (8, 4), (10, 5)])
def test_small_fields_of_larger_tables_get_the_best_possible_draw(entrants, table_size):
    lots = Random(2)
    for _ in range(12):
        pool = pool_after(entrants, table_size, lots.randint(1, 3), lots)

        def cost(tables, pool=pool):
            repeats, _, squares = faults(pool, tables)
            pairs = (pair for table in tables for pair in combinations(table, 2))
            return repeats, -sum(pool.leads(a) and pool.leads(b) for a, b in pairs), squares

        assert cost(group(pool, table_size)) == min(map(cost, every_draw(pool.ranked, table_size)))


def barred_tables(pool, tables):
    return sum(not pool.seats.can_seat(table) for table in tables)


@pytest.mark.parametrize(
    "seed", [3, *(pytest.param(n, marks=pytest.mark.slow) for n in range(4, 9))]
)
def test_a_large_field_paired_in_windows_is_as_close_as_the_exact_answer(seed):
    pool = pool_after(200, 2, 6, Random(seed), fair_seats=True)
    windowed, exact = pair(pool, 1, exact_up_to=0), pair(pool, 1)
    assert sorted(side for table in windowed for side in table) == list(range(200))
    assert faults(pool, windowed) == faults(pool, exact)
    assert barred_tables(pool, windowed) == barred_tables(pool, exact)


def test_windows_are_as_close_as_the_exact_answer_where_no_seat_is_barred():
    pool = replace(pool_after(200, 2, 6, Random(3)), seats=Seats())
    assert faults(pool, pair(pool, 1, exact_up_to=0)) == faults(pool, pair(pool, 1))


def test_windows_keep_the_seat_rules_as_well_after_rounds_that_were_seated_at_random():
    """Most are then barred from a seat, which here costs the windows two points more of gaps."""
    pool = pool_after(200, 2, 6, Random(3))
    windowed, exact = pair(pool, 1, exact_up_to=0), pair(pool, 1)
    assert (faults(pool, windowed)[0], faults(pool, exact)[0]) == (0, 0)
    assert barred_tables(pool, windowed) == barred_tables(pool, exact)
    assert faults(pool, windowed)[1] <= faults(pool, exact)[1] + 2 * 60


@pytest.mark.parametrize("clique", [range(44), range(56, 100)], ids=["top", "bottom"])
def test_windows_widen_when_neighbours_in_the_standings_have_all_met(clique):
    met = defaultdict(dict, {a: {b: 1 for b in clique if b != a} for a in clique})
    scores = {side: 60 * ((100 - side) // 10) for side in range(100)}
    pool = Pool(list(range(100)), scores, met, Seats(), Counter())
    tables = pair(pool, 1, exact_up_to=0)
    assert (len(tables), faults(pool, tables)[0]) == (50, 0)


@pytest.mark.parametrize(("entrants", "table_size"), [(301, 2), (203, 4)])
def test_large_fields_have_no_repeats(entrants, table_size):
    stage = rehearsed(entrants, table_size=table_size, rounds=4)
    assert count_repeats(stage.tables) == 0
    assert sum(len(table.sides) for table in stage.tables) == 4 * entrants


@pytest.mark.parametrize("entrants", [4, 5, 6, 7, 8, 9, 10, 12])
def test_a_small_field_never_pairs_itself_into_a_corner(entrants):
    for seed in range(8):
        stage = rehearsed(entrants, seed, rounds=entrants - 1 + entrants % 2)
        assert count_repeats(stage.tables) == 0


def test_more_rounds_than_opponents_gives_rematches_that_say_so():
    stage = rehearsed(4, rounds=5)
    assert count_repeats(stage.tables) == 4
    owning_up = [t.round for t in stage.tables if any(why.compromise for why in t.reasons)]
    assert owning_up == [4, 4, 5, 5]


def test_the_first_round_is_top_half_against_bottom_half_with_alternating_seats():
    tables = Run.start("swiss", 9).stage.tables
    assert [table.sides for table in tables] == [(1, 5), (6, 2), (3, 7), (8, 4), (9,)]


def test_the_first_round_spreads_the_seeds_over_larger_tables():
    run = Run.start("swiss", 11, table_size=4)
    assert run.drawn(1) == [[1, 6, 7], [2, 5, 8, 11], [3, 4, 9, 10]]


@pytest.mark.parametrize(("entrants", "size", "rounds"), [(5, 2, 8), (11, 4, 6), (17, 5, 5)])
def test_byes_and_short_tables_go_round_everyone_before_anyone_has_a_second(entrants, size, rounds):
    turns = dict.fromkeys(range(1, entrants + 1), 0)
    stage = rehearsed(entrants, table_size=size, rounds=rounds)
    for number in range(1, rounds + 1):
        for table in stage.tables:
            for side in table.sides:
                turns[side] += table.round == number and len(table.sides) < size
        assert max(turns.values()) - min(turns.values()) <= 1
    assert min(turns.values()) >= 1


@pytest.mark.parametrize("table_size", [2, 4])
def test_seats_stay_balanced(table_size):
    assert report([rehearsed(40, table_size=table_size, rounds=6)]).seat_imbalance <= 2


def test_late_entry_is_open_until_half_way_and_earns_nothing_for_missed_rounds():
    run = Run.start("swiss", 7, rounds=4)
    run.favourites_win()
    assert run.format.admits(run.stage, 0)
    run.enter(8)
    run.favourites_win()
    assert run.table_of(8).round == 3
    assert not run.format.admits(run.stage, 0)
    assert [(line.kind, line.points) for line in run.rows()[8].lines] == [(Kind.ABSENT, 0)] * 2


def test_an_excused_round_is_sat_out_for_half_a_point():
    run = Run.start("swiss", 5, rounds=2)
    run.change(1, excused=frozenset({2}))
    assert run.play_out().points()[1] == Fraction(3, 2)
    assert run.table_of(1).round == 1


def test_withdrawing_before_each_pairing_and_rejoining_after_it_earns_nothing():
    run = Run.start("swiss", 6, rounds=4)
    for _ in range(4):
        run.change(6, status=Status.WITHDRAWN)
        step = run.favourites_win()
        run.change(6, status=Status.PRESENT)
        assert run.advance() == step
    assert step.over
    assert run.points()[6] == 0


def test_everyone_withdrawing_after_round_one_is_a_clean_ending():
    run = Run.start("swiss", 4, rounds=3)
    for entrant in range(1, 5):
        run.change(entrant, status=Status.WITHDRAWN)
    assert run.favourites_win().over
    assert run.ranks() == {1: 1, 2: 1, 3: 3, 4: 3}


def test_a_no_show_forfeits_and_is_not_paired_until_they_are_back():
    run = Run.start("swiss", 4, rounds=3)
    run.finish(3)
    run.finish(2, 4)
    assert run.table_of(1).round == 1
    assert [run.rows()[side].lines[0].kind for side in (1, 3)] == [Kind.FORFEIT, Kind.WALKOVER]
    run.change(1, status=Status.PRESENT)
    run.favourites_win()
    assert run.table_of(1).round == 3


def test_a_slow_table_in_the_last_round_is_waited_for_and_counts():
    run = Run.start("swiss", 4, rounds=1)
    step = run.finish(1, 3)
    assert not step.over
    assert step.waits[0].tables == (run.table_of(4).key,)
    assert run.finish(4, 2).over
    assert run.points()[4] == 1


def test_the_next_round_starts_after_a_whole_table_is_disqualified():
    run = Run.start("swiss", 6, rounds=2)
    for entrant in (1, 4):
        run.change(entrant, status=Status.DISQUALIFIED)
    run.record(run.table_of(1).key, {})
    run.favourites_win()
    assert run.seated() == [[2, 3], [5, 6]]


def test_a_round_closes_once_however_often_the_driver_asks():
    run = Run.start("swiss", 8, rounds=3)
    run.settle({table.key: Result((1, 2)) for table in run.running()})
    step = run.format.step(run.stage, 0)
    assert step.draw.follows_break
    assert Run(run.stage).format.step(run.stage, 9000) == step
    run.apply(step)
    assert run.format.step(run.stage, 0).draw is None


def test_standings_follow_corrections_while_played_rounds_stay_as_paired():
    run = Run.start("swiss", 8, rounds=3)
    run.favourites_win()
    run.favourites_win()
    before, paired = run.stage, [run.drawn(number) for number in (1, 2, 3)]
    run.record("r1-t2", {6: 1, 2: 2})
    run.change(1, status=Status.DISQUALIFIED)
    assert run.format.outdated(before, run.stage) == ()
    run.advance()
    assert (run.points()[2], run.points()[6], run.ranks()[1]) == (1, 2, 8)
    assert [run.drawn(number) for number in (1, 2, 3)] == paired


def test_a_void_match_is_replayed_in_its_round_and_scores_nothing_after_it():
    run = Run.start("swiss", 4, rounds=2)
    run.settle({"r1-t1": Result(void=True)})
    run.advance()
    assert len(run.table("r1-t1").matches) == 2
    run.favourites_win()
    run.settle({"r1-t1": Result(void=True)})
    run.advance()
    assert len(run.table("r1-t1").matches) == 2
    assert (run.rows()[1].lines[0].kind, run.points()[1]) == (Kind.VOID, 0)


@pytest.mark.parametrize("table_size", [2, 3])
def test_an_outlandish_penalty_does_not_upset_the_draw(table_size):
    run = Run.start("swiss", 9, rounds=2, table_size=table_size)
    run.change(1, penalty=Fraction(10**30, 7))
    run.favourites_win()
    assert count_repeats(run.stage.tables) == 0
    assert sum(map(len, run.drawn(2))) == 9


def test_a_late_entrant_does_not_lengthen_the_stage():
    run = Run.start("swiss", 8)
    run.enter(9)
    assert run.format.planned_rounds(run.stage) == 3
    assert run.play_out().stage.rounds_drawn == 3
