from itertools import pairwise
from statistics import fmean

import pytest

from games.beesmart.meadow import COLOURS, count_all, showing, swapped
from games.bots import LEVELS
from games.chance import Chance
from games.simulation import perceive, simulate
from tests.games.beesmart.table import GAME, MEADOW, TILE, Table

CHANCES = [Chance(f"bot {number}") for number in range(100)]


def choose(level, table, seat):
    return GAME.bots[level](perceive(GAME, table.state, table.ask(seat), ()), Chance("bot"))


def choices(level, table, seat=1):
    perception = perceive(GAME, table.state, table.ask(seat), ())
    return [GAME.bots[level](perception, chance) for chance in CHANCES]


def best_tiles_found(level):
    placed = choices(level, Table(2).roll_yellow())
    return sum(choice.action["tile"] == TILE["B5"] for choice in placed)


@pytest.mark.parametrize(("weaker", "stronger"), list(pairwise(LEVELS)))
def test_each_level_beats_the_one_below(weaker, stronger):
    assert simulate(GAME, [stronger, weaker], 60, "ladder", {}).win_share[0] >= 0.6


def test_a_bot_keeps_to_its_choice_and_its_time_while_others_place():
    table = Table(3).roll_yellow()
    choice = choose("hard", table, 1)
    assert choice.action == {"type": "place", "tile": TILE["B5"]}
    assert choose("hard", table.claim(2, "A1").wake(), 1) == choice


def test_a_bot_that_is_beaten_to_the_best_tile_takes_the_next_best():
    table = Table(2).roll_yellow().claim(2, "B5").claim(1, "B5")
    assert table.act(1, choose("hard", table, 1).action).wake().pots == (0, 2)
    assert [len(award["matches"]) for award in table.view()["count"]["awards"]] == [6, 5]


@pytest.mark.parametrize("level", LEVELS)
def test_a_second_look_fits_in_the_shortest_retry(level):
    table = Table(2, "fast").roll_yellow().claim(2, "B5", 10_400).claim(1, "B5", 10_500)
    assert 0 < choose(level, table, 1).delay_ms < 2_000


@pytest.mark.parametrize("level", LEVELS[1:])
@pytest.mark.parametrize(("pace", "latest_ms"), [("standard", 9_000), ("fast", 6_750)])
def test_a_search_takes_seconds_and_not_always_as_many(level, pace, latest_ms):
    delays_ms = [choice.delay_ms for choice in choices(level, Table(2, pace).roll_yellow())]
    assert 3_500 <= min(delays_ms) < max(delays_ms) - 1_000
    assert max(delays_ms) <= latest_ms


@pytest.mark.parametrize("level", LEVELS[1:])
def test_a_relaxed_pace_changes_no_search(level):
    relaxed, standard = (Table(2, pace).roll_yellow() for pace in ("relaxed", "standard"))
    assert choices(level, relaxed) == choices(level, standard)


def test_every_level_misjudges_lines_and_a_better_one_less_often():
    easy, medium, hard = map(best_tiles_found, LEVELS[1:])
    assert 0 < easy < medium < hard < 0.8 * len(CHANCES)


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_a_leader_swaps_to_make_ties_and_a_chaser_to_break_them(level):
    def tied_for_best(meadow):
        all_counts = [count_all(showing(meadow, colour)) for colour in COLOURS]
        return sum(counts.count(max(counts)) for counts in all_counts)

    def after_swaps(pots):
        table = Table(2, pots=pots).play_round(None, None).wake()
        swaps = [choice.action.get("tiles") for choice in choices(level, table)]
        return fmean(tied_for_best(swapped(MEADOW, *tiles)) for tiles in swaps if tiles)

    assert after_swaps(pots=(6, 2)) > tied_for_best(MEADOW) > after_swaps(pots=(2, 6))
