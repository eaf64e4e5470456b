"""FIDE's C.07, article 6."""

from fractions import Fraction
from itertools import combinations, product
from random import Random

from tests.tournaments.formats.test_tiebreaks import played
from tournaments.formats.head_to_head import compare

ONLY = ["head-to-head"]


def level(kind, games):
    """One game a round, and then penalties that leave everyone on no points."""
    entrants = max(side for game in games for side in game)
    run = played(kind, entrants, [[game] for game in games], tiebreaks=ONLY)
    for side, points in run.points().items():
        run.change(side, penalty=points)
    return run


def wins(*pairs):
    return [{winner: 1, loser: 2} for winner, loser in pairs]


def test_it_is_applied_again_to_those_whom_it_leaves_level():
    among = wins((1, 2), (1, 3), (4, 1), (2, 3), (2, 4), (3, 4))
    rest = wins((1, 6), (5, 1), (2, 5), (6, 2), (3, 5), (3, 6), (4, 5), (4, 6), (5, 6))
    run = played("round-robin", 6, [[game] for game in among + rest])
    rows = list(run.rows().values())[:4]
    assert [(row.entrant, row.rank, row.points, row.tiebreaks[0][1]) for row in rows] == [
        (1, 1, 3, 3),
        (2, 2, 3, 2),
        (3, 3, 3, 1),
        (4, 4, 3, 0),
    ]
    assert run.explain(1)[1].steps[3:5] == (
        "Level with {2}, {3} and {4}. Against each other: 2 points, to 2, 1, 1.",
        "Still level with {2}. Against each other: 1 point, to 0.",
    )


def test_the_value_is_the_points_against_each_other_where_those_give_the_order():
    rows = level("round-robin", [*wins((1, 2), (2, 3)), {1: 1, 3: 1}]).rows()
    assert [row.tiebreaks[0][1] for row in rows.values()] == [1.5, 1, 0.5]


def test_a_circle_of_wins_shares_a_rank():
    assert level("round-robin", wins((1, 2), (2, 3), (3, 1))).ranks() == {1: 1, 2: 1, 3: 1}


def test_whoever_would_lead_however_the_missing_games_went_is_first():
    run = level("swiss", wins((3, 1), (3, 2)))
    assert run.ranks() == {3: 1, 1: 2, 2: 2}
    assert "but {3} would be ahead" in run.explain(1)[1].steps[1]


def test_the_rest_are_then_compared_among_themselves():
    games = wins((4, 1), (4, 2), (4, 3), (1, 2), (1, 3))
    assert level("swiss", games).ranks() == {4: 1, 1: 2, 2: 3, 3: 3}


def test_a_lead_that_a_missing_game_could_level_counts_for_nothing():
    assert set(level("swiss", wins((1, 2), (2, 3))).ranks().values()) == {1}


def test_a_forfeit_counts_in_a_round_robin_and_not_in_a_swiss():
    games = [{1: 1, 3: 1}, {2: 1, 3: 1}, {1: None, 2: 1}]
    assert level("round-robin", games).ranks() == {2: 1, 3: 2, 1: 3}
    assert set(level("swiss", games).ranks().values()) == {1}


def test_a_forfeit_at_a_larger_table_of_a_swiss_is_no_meeting_either():
    run = level("swiss", [{1: 1, 3: 2}, {1: None, 2: 1, 3: 2}])
    assert run.ranks() == {1: 1, 2: 1, 3: 1}


def test_repeated_meetings_count_their_mean():
    games = wins((1, 2), (1, 2), (1, 2), (2, 3), (3, 1))
    assert set(level("swiss", games).ranks().values()) == {1}


def test_leaders_are_placed_exactly_when_every_outcome_of_the_missing_games_agrees():
    lots, results, placed = Random(1), (Fraction(0), Fraction(1, 2), Fraction(1)), 0
    for _ in range(200):
        among = list(range(lots.randint(3, 6)))
        pairs = list(combinations(among, 2))
        missing = lots.sample(pairs, lots.randint(1, 3))
        duels = {side: {} for side in among}
        for first, second in set(pairs) - set(missing):
            duels[first][second] = lots.choice(results + results[-1:] * 3)
            duels[second][first] = 1 - duels[first][second]
        endings = []
        for outcome in product((0, 1), repeat=len(missing)):
            scores = {side: sum(duels[side].values()) for side in among}
            for (first, second), won in zip(missing, outcome, strict=True):
                scores[first] += won
                scores[second] += 1 - won
            endings.append(scores)
        rest, expected = among, []
        while len(rest) > 1 and (
            leader := [a for a in rest if all(e[a] > e[b] for e in endings for b in rest if b != a)]
        ):
            expected.append(leader)
            rest = [side for side in rest if side not in leader]
        assert compare(among, duels).parts == [*expected, rest]
        placed += bool(expected)
    assert placed > 20
