from dataclasses import replace

import pytest

from games.bots import LEVELS, Memory
from games.chance import Chance
from games.hummingbirds.hunches import hunches
from games.simulation import perceive, simulate
from tests.games.hummingbirds.table import BLUE, GAME, OPENED_MS, PINK, RED, WHITE, Garden

CHANCES = [Chance(f"bot {number}") for number in range(60)]


def perception(garden):
    memories = [
        Memory(frame.at_ms, item.facts) for frame in garden.frames for item in frame.happened
    ]
    return perceive(GAME, garden.state, GAME.asks(garden.state)[0], memories)


def choices(level, garden):
    return [GAME.bots[level](perception(garden), chance).action for chance in CHANCES]


def test_a_sense_of_time_errs_both_ways_and_counts_from_the_latest_flip():
    garden = Garden().at(100)
    garden.visit(1, BLUE)
    felt_ms = [hunches(perception(garden), chance, 0.1)[BLUE].wait_ms(0.5) for chance in CHANCES]
    assert 40_000 < min(felt_ms) < 55_000
    assert 65_000 < max(felt_ms) < 80_000


def test_a_glimpse_of_the_sand_corrects_it():
    garden = Garden().at(70)
    assert garden.visit(1, PINK)["quarters_left"] == 2
    for chance in CHANCES:
        hunch = hunches(perception(garden), chance, 0.25)[PINK]
        assert 30_000 <= hunch.soonest_ms < hunch.latest_ms <= 60_000


def test_an_idle_bot_mostly_waits_and_sometimes_bluffs():
    garden = Garden()
    garden.claim(1, BLUE)
    garden.claim(1, BLUE + 1)
    garden.wait()
    idle = choices("easy", garden)
    assert idle.count({"type": "pass"}) > len(idle) / 2
    assert any(action.get("flower") == RED for action in idle)


def test_a_bot_blocks_the_flower_that_a_rival_checked_just_too_soon():
    garden = Garden().at(50)
    garden.visit(1, BLUE + 1)
    assert {action["flower"] for action in choices("hard", garden)} == {BLUE + 1}


def test_the_hard_bot_takes_a_last_token_only_if_that_does_not_lose():
    def takes_red(whites_behind):
        garden = Garden().at(800)
        for white in range(whites_behind):
            garden.visit(1, WHITE + white)
        garden.claim(2, RED)
        garden.wait()
        return {"type": "check", "flower": RED} in choices("hard", garden)

    assert takes_red(whites_behind=1)
    assert not takes_red(whites_behind=2)


@pytest.mark.parametrize("level", LEVELS[1:])
def test_every_level_sometimes_checks_too_early_and_sometimes_too_late(level):
    def checks_at(seconds):
        garden = Garden()
        garden.claim(1, BLUE)
        garden.claim(1, BLUE + 1)
        garden.wait()
        later = replace(perception(garden), since_ms=OPENED_MS + seconds * 1000, deadline_ms=10**6)
        return sum(GAME.bots[level](later, chance).action["type"] == "check" for chance in CHANCES)

    assert 0 < checks_at(59) < checks_at(65) < checks_at(100)


@pytest.mark.parametrize("variant", ["classic", "open-clock"])
def test_the_pace_changes_nothing_in_how_bots_play(variant):
    def played(pace):
        options = {"variant": variant, "pace": pace}
        summary = simulate(GAME, ["hard", "easy"], 1, "seed", options)
        return summary.win_share, summary.mean_actions

    assert played("relaxed") == played("standard") == played("fast")
