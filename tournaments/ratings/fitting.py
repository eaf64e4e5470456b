"""Finds the parameters under which a history would have been foretold best.

It minimises the one-step-ahead log-loss plus a Gaussian prior around the defaults, by damped
Gauss-Newton steps. Nothing is drawn by chance. `mu` and `sigma` only set the scale, and stay.
"""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from tournaments.ratings.formula import Parameters
from tournaments.ratings.history import Contest, Who
from tournaments.ratings.trials import Array, Trials

MOST_STEPS = 30
SETTLED = 0.02
"""A step that promises less than this, in log-likelihood, is not taken."""
NUDGE = 1e-4
LARGEST_TABLE = 40
DIGITS = 4


@dataclass(frozen=True, slots=True)
class Prior:
    """How far a parameter is expected to stray from its default: by a factor, or by an amount."""

    factor: float = 1.0
    amount: float = 0.0
    least: float = -math.inf
    most: float = math.inf

    def value(self, default: float, strayed: float) -> float:
        value = default * self.factor**strayed + self.amount * strayed
        return min(max(value, self.least), self.most)


PRIORS = {
    "beta": Prior(factor=2.7),
    "tau": Prior(factor=2.7),
    "drift": Prior(factor=3.3),
    "practice": Prior(amount=120),
    "gap": Prior(amount=100),
    "pull": Prior(amount=0.25, least=0, most=1),
    "gain": Prior(factor=1.5),
    "gamma": Prior(factor=1.15),
    "overlap": Prior(factor=1.4, most=1),
    "sharpness": Prior(factor=1.2),
    "caution": Prior(factor=2),
}


class _Slope(NamedTuple):
    loss: float
    gradient: Array
    curvature: Array


def fit(
    contests: Sequence[Contest[Who]], defaults: Parameters, names: Collection[str] = tuple(PRIORS)
) -> Parameters:
    """Only those named move. The shorter the history, the nearer they stay to `defaults`."""
    tables = [table for contest in contests for table in _small_tables(contest)]
    trials, axes = Trials(tables), np.eye(len(names))
    weights = _weights(tables)

    def parameters(point: Array) -> Parameters:
        strays = zip(names, point.tolist(), strict=True)
        values = {name: PRIORS[name].value(getattr(defaults, name), by) for name, by in strays}
        return replace(defaults, **values)

    def measure(point: Array) -> _Slope:
        candidates = [parameters(near) for near in (point, *(point + NUDGE * axes))]
        loss, gradient, curvature = _likelihood(trials, weights, candidates)
        return _Slope(loss + point @ point / 2, gradient + point, curvature + axes)

    point, damping = np.zeros(len(names)), 1.0
    here = measure(point)
    for _ in range(MOST_STEPS):
        step = -np.linalg.solve(here.curvature + damping * axes, here.gradient)
        step /= max(1, np.abs(step).max())
        if -here.gradient @ step < SETTLED:
            break
        there = measure(point + step)
        if there.loss < here.loss:
            point, here, damping = point + step, there, damping / 3
        else:
            damping = 5 * damping + 2
    best = parameters(point)
    moved = {
        name: getattr(best, name)
        for name in names
        if getattr(best, name) != getattr(defaults, name)
    }
    return replace(
        defaults, **{name: float(f"{value:.{DIGITS}g}") for name, value in moved.items()}
    )


def _likelihood(trials: Trials[Who], weights: Array, candidates: Sequence[Parameters]) -> _Slope:
    """The first candidate's weighted log-loss. Each of the others is nudged along one axis."""
    axes = len(candidates) - 1
    loss, gradient, curvature = 0.0, np.zeros(axes), np.zeros((axes, axes))
    for wave, log_odds in trials.log_odds(candidates):
        weight, outcome, odds = weights[wave.contest], wave.outcome[:, 0], log_odds[:, 0]
        chance = (1 + np.tanh(odds / 2)) / 2
        slopes = (log_odds[:, 1:].T - odds) / NUDGE
        loss += weight @ (np.logaddexp(0, odds) - outcome * odds)
        gradient += slopes @ (weight * (chance - outcome))
        curvature += (slopes * (weight * chance * (1 - chance))) @ slopes.T
    return _Slope(loss, gradient, curvature)


def _weights(contests: Sequence[Contest[Who]]) -> Array:
    """For each ordered pair of a contest, of which there are two to a comparison.

    The pairs of a large table say much the same, and would drown the prior. The last contests
    count three times as much as the first, when nobody was known: the future is more like them.
    """
    sides = np.array([len(contest.sides) for contest in contests])
    return np.linspace(0.5, 1.5, len(contests)) * 3 / (sides + 1) / 2


def _small_tables(contest: Contest[Who]) -> Iterator[Contest[Who]]:
    """Pairs grow with the square of a table, but what it tells does not: a crowd is split."""
    at_ms, sides, places = contest
    count = math.ceil(len(sides) / LARGEST_TABLE)
    return (Contest(at_ms, sides[first::count], places[first::count]) for first in range(count))
