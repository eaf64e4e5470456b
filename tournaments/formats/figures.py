"""Writes the figures of standings, so that rounding never hides one that decides a rank."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from tournaments.formats.contract import POINTS, Standing
from tournaments.formats.settings import TIEBREAKS
from tournaments.language import DECIMALS, figure

MOST_DECIMALS = 15
"""A float holds no more."""


class Difference(NamedTuple):
    key: str
    mine: Fraction
    theirs: Fraction

    def written(self) -> tuple[str, str]:
        for decimals in range(DECIMALS, MOST_DECIMALS + 1):
            mine, theirs = figure(self.mine, decimals), figure(self.theirs, decimals)
            if mine != theirs:
                break
        return mine, theirs


class Decider(NamedTuple):
    """A figure that parts an entrant from the next one above or below."""

    key: str
    value: Fraction
    per_table: bool


def difference(
    mine: Sequence[tuple[str, Fraction]], theirs: Sequence[tuple[str, Fraction]]
) -> Difference | None:
    """The first figure that is not the same, which is the one that decides."""
    for (key, own), (_, other) in zip(mine, theirs, strict=True):
        if own != other:
            return Difference(key, own, other)
    return None


def label_of(key: str, *, per_table: bool = False) -> str:
    return f"{'Points' if key == POINTS else TIEBREAKS[key]}{' per table' if per_table else ''}"


@dataclass(frozen=True, slots=True)
class Written:
    """How one row's figures are written."""

    least: int
    deciders: tuple[Decider, ...]
    decimals: tuple[tuple[Decider, int], ...]
    """For those that need more than the `least`."""

    def text(self, key: str, value: Fraction, per_table: bool = False) -> str:
        return figure(value, self._decimals_of(Decider(key, value, per_table)))

    def number(self, key: str, value: Fraction, per_table: bool = False) -> float:
        return round(float(value), self._decimals_of(Decider(key, value, per_table)))

    def _decimals_of(self, wanted: Decider) -> int:
        return next((count for one, count in self.decimals if one == wanted), self.least)


class Figures:
    """A figure gets more than `decimals` only where it would look the same as one that it beats."""

    def __init__(self, rows: Sequence[Standing], decimals: int = DECIMALS) -> None:
        self._least = decimals
        self._decimals: dict[Decider, int] = {}
        self._deciders: dict[tuple[str | None, int], dict[Decider, None]] = defaultdict(dict)
        close = []
        for above, below, found, per_table in _splits(rows):
            higher = Decider(found.key, found.mine, per_table)
            lower = Decider(found.key, found.theirs, per_table)
            self._deciders[_level_of(above, per_table)][higher] = None
            self._deciders[_level_of(below, per_table)][lower] = None
            if abs(float(found.mine) - float(found.theirs)) <= 2 * 10**-decimals:
                close.append((higher, lower))
        # More decimals for one pair can make one of them look like its other neighbour.
        for _ in range(decimals, MOST_DECIMALS):
            unclear = {one for pair in close if self._look_level(*pair) for one in pair}
            if not unclear:
                break
            for one in unclear:
                self._decimals[one] = self._decimals.get(one, decimals) + 1

    def _look_level(self, higher: Decider, lower: Decider) -> bool:
        return self._rounded(higher) <= self._rounded(lower)

    def _rounded(self, one: Decider) -> float:
        return round(float(one.value), self._decimals.get(one, self._least))

    def of(self, row: Standing) -> Written:
        levels = (_level_of(row, per_table) for per_table in (False, True))
        deciders = tuple(one for level in levels for one in self._deciders.get(level, ()))
        own = [Decider(*one, False) for one in row.figures] if self._decimals else []
        own += (Decider(*one, True) for one in row.per_table)
        decimals = tuple((one, self._decimals[one]) for one in own if one in self._decimals)
        return Written(self._least, deciders, decimals)


def _level_of(row: Standing, between_groups: bool) -> tuple[str | None, int]:
    """Those who share a rank show the same figures."""
    return (None, row.rank) if between_groups else (row.group, row.group_rank or row.rank)


def _splits(rows: Sequence[Standing]) -> Iterator[tuple[Standing, Standing, Difference, bool]]:
    """Neighbours whom a figure parts: first in each group, and then between groups."""
    groups: dict[str, list[Standing]] = defaultdict(list)
    for row in rows:
        groups[row.group].append(row)
    for group in groups.values():
        for above, below in pairwise(group):
            is_split = above.rank != below.rank and above.tier is below.tier
            if is_split and (found := difference(above.figures, below.figures)):
                yield above, below, found, False
    for above, below in pairwise(rows if len(groups) > 1 else ()):
        is_level = (above.tier, above.group_rank) == (below.tier, below.group_rank)
        if is_level and (found := difference(above.per_table, below.per_table)):
            yield above, below, found, True
