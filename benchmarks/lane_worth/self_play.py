"""Plays duels by the current values, and works out what those values should have been."""

from typing import NamedTuple

import numpy as np

from benchmarks.lane_worth.duels import Duels
from benchmarks.lane_worth.lanes import FINISHED, Flags, Real, Whole
from benchmarks.lane_worth.turns import Landing, Turns
from games.bee_careful.pieces import DIE_SIDES, HIVE, HOUSE, Effect
from games.bee_careful.worth import BEES

MAX_ROLLS = 300
CURIOSITY_STEPS = 0.7
"""Noise in the choice of a move, so that lanes which look a little worse are met too."""
TRACE = 0.85
"""The lambda of TD(lambda): how much of a correction is passed back to the roll before."""


class Lessons(NamedTuple):
    """A row for each position met."""

    mine: Whole
    theirs: Whole
    tempo: Real
    expected: Real
    corrected: Real


def self_play(turns: Turns, matches: int, luck: np.random.Generator) -> Lessons:
    """A correction averages over the die, the wheel and the cards, so luck hardly blurs it."""
    duels = _openings(turns, matches)
    numbers: Whole = np.arange(matches)
    history: list[tuple[Whole, Duels, Real, Flags]] = []
    while len(numbers) and len(history) < MAX_ROLLS:
        rows = np.arange(len(numbers))
        before = duels[rows]
        moves, leads = turns.moves(duels)
        rolls = luck.integers(DIE_SIDES, size=len(rows))
        whims = CURIOSITY_STEPS * luck.gumbel(size=(len(rows), BEES))
        bees = (leads[rows, rolls] + whims).argmax(axis=1)
        turned = turns.play(duels, Landing(*(one[rows, rolls, bees] for one in moves)), luck)
        history.append((numbers, before, leads.max(axis=2).mean(axis=1), turned))
        running = duels.mine != FINISHED
        duels, numbers = duels[running], numbers[running]

    corrections, lessons = np.zeros(matches), []
    for numbers, duels, looked_ahead, turned in reversed(history):
        expected = duels.lead(turns.values)
        corrected = looked_ahead + TRACE * np.where(turned, -1, 1) * corrections[numbers]
        corrections[numbers] = corrected - expected
        lessons.append((duels.mine, duels.theirs, duels.tempo(), expected, corrected))
    return Lessons(*map(np.concatenate, zip(*lessons, strict=True)))


def _openings(turns: Turns, matches: int) -> Duels:
    """One in four has three bees each."""
    five, three = (turns.lanes.number((HIVE,) * (BEES - n) + (HOUSE,) * n) for n in (5, 3))
    lanes = np.resize([five, five, five, three], matches)
    effects = np.zeros((matches, len(Effect)), np.int8)
    return Duels(lanes, lanes.copy(), effects, effects.copy())
