"""Replays one history under several sets of parameters at once, for the fit to compare them.

This is `formula` again, in arrays with a column for each set, and a test holds the two equal.
Matches that share no player cannot affect each other, so they are rated together, as a wave.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import fields
from itertools import permutations
from types import SimpleNamespace
from typing import Any, Generic

import numpy as np
from numpy.typing import NDArray

from tournaments.ratings import formula
from tournaments.ratings.formula import Parameters
from tournaments.ratings.history import Contest, Who

Array = NDArray[Any]


class Wave:
    """Flat arrays with a row for each seat, each side, or each ordered pair of sides."""

    def __init__(self, seats: list[Any], sides: list[Any], pairs: list[Any]) -> None:
        self.player, self.side, days, matches = map(np.array, zip(*seats, strict=True))
        self.first_seat, self.first_pair, table, opponents = map(np.array, zip(*sides, strict=True))
        self.one, self.other, outcome, self.contest = map(np.array, zip(*pairs, strict=True))
        self.days, self.opponents = days[:, None], opponents[:, None]
        self.outcome = outcome[:, None]
        self.is_new = matches == 0
        self.greenness = np.array([[formula.greenness(count)] for count in matches.tolist()])
        self.table = table[self.side]

    def by_side(self, of_seats: Array) -> Array:
        is_singles = len(self.first_seat) == len(self.player)
        return of_seats if is_singles else np.add.reduceat(of_seats, self.first_seat)

    def over_opponents(self, of_pairs: Array) -> Array:
        """The sum for each seat's side."""
        return np.add.reduceat(of_pairs, self.first_pair)[self.side]

    def table_mean(self, of_seats: Array) -> Array:
        """For each seat, the sum at its table divided by the number of other seats."""
        sums = np.add.reduceat(of_seats, np.flatnonzero(np.diff(self.table, prepend=-1)))
        return (sums / (np.bincount(self.table)[:, None] - 1))[self.table]


class Trials(Generic[Who]):
    def __init__(self, contests: Sequence[Contest[Who]]) -> None:
        self._numbers: dict[Who, int] = {}
        self._matches: Counter[Who] = Counter()
        self._played_ms: dict[Who, int] = {}
        self.waves = [self._wave(contests, indexes) for indexes in _independent(contests)]

    def log_odds(self, candidates: Sequence[Parameters]) -> Iterator[tuple[Wave, Array]]:
        """What each candidate foretells for each pair, wave by wave."""
        names = (field.name for field in fields(Parameters))
        p = SimpleNamespace(**{n: np.array([getattr(c, n) for c in candidates]) for n in names})
        luck, widest, daily, each_match = 2 * p.beta**2, p.sigma**2, p.drift**2, p.tau**2
        mus, variances = (np.tile(new, (len(self._numbers), 1)) for new in (p.mu, widest))
        for wave in self.waves:
            mu = mus[wave.player]
            variance = np.minimum(variances[wave.player] + daily * wave.days, widest)
            if wave.is_new.any():
                says = (p.pull * (mu - p.mu) - p.gap) * (1 - wave.greenness)
                mu += wave.is_new[:, None] * wave.table_mean(says)
            strength = wave.by_side(mu - p.practice * wave.greenness)
            lead = strength[wave.one] - strength[wave.other]
            doubt = wave.by_side(variance)
            doubt = doubt[wave.one] + doubt[wave.other]
            yield wave, p.sharpness * lead / np.sqrt(luck + p.caution * doubt)

            variance += each_match
            doubt = wave.by_side(variance)
            spread = np.sqrt(luck + doubt[wave.one] + doubt[wave.other])
            expected = (1 + np.tanh(lead / spread / 2)) / 2
            step = variance * (p.gain / (1 + p.overlap * (wave.opponents - 1)))[wave.side]
            mus[wave.player] = mu + step * wave.over_opponents((wave.outcome - expected) / spread)
            learnt = p.gamma * step * wave.over_opponents(expected * (1 - expected) / spread**2)
            variances[wave.player] = variance * np.maximum(1 - learnt, formula.KAPPA)

    def _wave(self, contests: Sequence[Contest[Who]], indexes: list[int]) -> Wave:
        seats: list[Any] = []
        sides: list[Any] = []
        pairs: list[Any] = []
        for table, index in enumerate(indexes):
            at_ms, players, places = contests[index]
            first, opponents = len(sides), len(players) - 1
            for number, side in enumerate(players):
                sides.append((len(seats), len(pairs) + number * opponents, table, opponents))
                seats += [self._seat(player, first + number, at_ms) for player in side]
            pairs += [
                (first + one, first + other, formula.outcome(places[one], places[other]), index)
                for one, other in permutations(range(len(players)), 2)
            ]
        return Wave(seats, sides, pairs)

    def _seat(self, player: Who, side: int, at_ms: int) -> tuple[int, int, float, int]:
        last_ms, matches = self._played_ms.get(player, at_ms), self._matches[player]
        self._played_ms[player], self._matches[player] = max(last_ms, at_ms), matches + 1
        number = self._numbers.setdefault(player, len(self._numbers))
        return number, side, max(0, at_ms - last_ms) / formula.DAY_MS, matches


def _independent(contests: Sequence[Contest[Who]]) -> list[list[int]]:
    """Each contest goes in the first wave after all its players' earlier ones."""
    waves: list[list[int]] = []
    free_from: dict[Who, int] = {}
    for index, contest in enumerate(contests):
        players = [player for side in contest.sides for player in side]
        wave = max(free_from.get(player, 0) for player in players)
        free_from.update(dict.fromkeys(players, wave + 1))
        if wave == len(waves):
            waves.append([])
        waves[wave].append(index)
    return waves
