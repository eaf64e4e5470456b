"""Orders entrants who are level by their results against each other: FIDE's C.07, article 6."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby, pairwise

from tournaments.formats.points import ZERO

Duels = Mapping[int, Mapping[int, Fraction]]
"""Each entrant's result against each one whom they have met: the mean, if they met again."""


@dataclass(frozen=True, slots=True)
class Comparison:
    """One application of the rule, to entrants who were still level."""

    among: Sequence[int]
    scores: Mapping[int, Fraction]
    have_all_met: bool
    parts: Sequence[Sequence[int]]
    """Best first. There is only one if it separates nobody."""


def compare(among: Sequence[int], duels: Duels) -> Comparison:
    members = set(among)
    scores, unmet = {}, {}
    for side in among:
        results = [won for other, won in duels[side].items() if other in members]
        scores[side], unmet[side] = sum(results, ZERO), len(among) - 1 - len(results)
    if any(unmet.values()):
        return Comparison(among, scores, False, _certain_leaders(among, scores, unmet))
    ordered = sorted(among, key=scores.__getitem__, reverse=True)
    parts = [list(part) for _, part in groupby(ordered, key=scores.__getitem__)]
    return Comparison(among, scores, True, parts)


def _certain_leaders(
    among: Sequence[int], scores: Mapping[int, Fraction], unmet: Mapping[int, int]
) -> list[list[int]]:
    """Each in turn who would lead however the missing games went, and then all the rest."""
    if 2 * min(unmet.values()) >= len(among):
        return [list(among)]  # Nobody has met enough of the others, as in most of a large Swiss.
    at_best = {side: scores[side] + unmet[side] for side in among}
    leaders = []
    for side, rival in pairwise(sorted(among, key=at_best.__getitem__, reverse=True)):
        if scores[side] <= at_best[rival]:
            break
        leaders.append(side)
    return [*([side] for side in leaders), [side for side in among if side not in leaders]]


def separate(among: Sequence[int], duels: Duels) -> Iterator[Sequence[int]]:
    """Best first. The rule is applied again to any who are left level, until it parts no more."""
    parts = compare(among, duels).parts if len(among) > 1 else [among]
    if len(parts) == 1:
        yield among
        return
    for part in parts:
        yield from separate(part, duels)


def comparisons_of(side: int, comparison: Comparison, duels: Duels) -> Iterator[Comparison]:
    """Those of `separate` that one entrant is in, from the first."""
    yield comparison
    if len(comparison.parts) > 1:
        among = next(part for part in comparison.parts if side in part)
        if len(among) > 1:
            yield from comparisons_of(side, compare(among, duels), duels)
