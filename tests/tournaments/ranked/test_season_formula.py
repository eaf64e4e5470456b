import json
from dataclasses import asdict
from fractions import Fraction

from tournaments.ranked.seasons.formula import (
    DAY_MS,
    Played,
    Rules,
    climb,
    next_change_ms,
    progress_at,
    share_beaten,
)

RULES = Rules()


def history(results):
    shares = {"W": Fraction(1), "L": Fraction(0), "D": Fraction(1, 2)}
    return [Played(str(n), 0, shares[result]) for n, result in enumerate(results)]


def path(results):
    steps = climb(history(results), RULES)
    return [(one.after.points, one.after.division and one.after.division.name) for one in steps]


def test_five_matches_place_a_player_and_cost_nothing():
    assert path("LWDLW") == [(0, None), (50, None), (75, None), (75, None), (125, "Lavender")]


def test_a_fall_stops_at_the_floor_and_the_next_loss_relegates():
    assert path("WWWWWLLLL")[5:] == [
        (230, "Poppy"),
        (210, "Poppy"),
        (200, "Poppy"),
        (180, "Lavender"),
    ]
    assert path("LLLLLL")[-1] == (0, "Clover")


def test_the_wins_that_are_said_to_be_needed_are_just_enough():
    progress = progress_at(history("WWWWW"), 0, RULES)
    assert (progress.points_needed, progress.wins_needed) == (100, 4)
    assert path("WWWWW" + "WWWW")[-2:] == [(340, "Poppy"), (370, "Sunflower")]


def test_each_opponent_is_a_share_and_a_tie_is_half():
    assert share_beaten(2, [1, 2, 4]) == Fraction(1, 2)
    assert share_beaten(1, [2, 3]) == 1


def test_absence_takes_points_daily_down_to_a_floor_and_they_stay_lost():
    placed = history("WWWWW")
    moments = [7 * DAY_MS - 1, 7 * DAY_MS, 9 * DAY_MS, 90 * DAY_MS]
    states = [progress_at(placed, at_ms, RULES) for at_ms in moments]
    assert [one.points for one in states] == [250, 240, 220, 200]
    changes = [next_change_ms(*pair) for pair in zip(states, moments, strict=True)]
    assert changes == [7 * DAY_MS, 8 * DAY_MS, 10 * DAY_MS, None]
    back = Played("back", 9 * DAY_MS, Fraction(1))
    assert progress_at([*placed, back], 15 * DAY_MS, RULES).points == 250


def test_rules_survive_storage():
    assert Rules.from_json(json.loads(json.dumps(asdict(RULES)))) == RULES
