"""Tie-breaks by FIDE's regulations (C.07, 2023), widened to tables of more than two.

A round at a larger table counts the mean over its opponents, so that its size gives no edge.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import takewhile

from tournaments.formats.contract import Kind, Line
from tournaments.formats.points import HALF, ONE, ZERO
from tournaments.formats.wording import figure, mention

_MISSED_BY_CHOICE = (Kind.ABSENT, Kind.EXCUSED, Kind.FORFEIT)


class Tiebreaks:
    """With `fixed_opponents`, as in a round robin, forfeits count as played and byes not at all."""

    def __init__(
        self, lines: Mapping[int, Sequence[Line]], rounds: int, *, fixed_opponents: bool
    ) -> None:
        self._lines = lines
        self._fixed_opponents = fixed_opponents
        self._own = {side: sum((line.points for line in lines[side]), ZERO) for side in lines}
        self._as_opponent = dict(self._own)
        if not fixed_opponents:
            for side, mine in lines.items():
                if mine and mine[-1].round == rounds:
                    missed = takewhile(lambda line: line.kind is Kind.ABSENT, reversed(mine))
                    self._as_opponent[side] += HALF * len(list(missed))

    def values(self, key: str, level: Sequence[int]) -> dict[int, Fraction]:
        """One tie-break for entrants whom nothing before it has separated."""
        if key == "head-to-head":
            duels = self._duels(level)
            return {side: sum(duels.get(side, {}).values(), ZERO) for side in level}
        return {side: sum((term for _, term in self._terms(key, side)), ZERO) for side in level}

    def steps(self, key: str, side: int, level: Sequence[int], unit: str) -> list[str]:
        if key == "head-to-head":
            duels = self._duels(level).get(side)
            if not duels:
                return ["It counts only among entrants who are level and have all met."]
            return [f"Against {mention(other)}: {figure(won)}" for other, won in duels.items()]
        steps = [
            f"{unit} {line.round}: {figure(term)}{self._source(key, side, line)}"
            for line, term in self._terms(key, side)
        ]
        if key == "buchholz-cut-1" and (terms := self._terms("buchholz", side)):
            line, term = _lowest(terms)
            steps.append(f"{unit} {line.round} is left out: {figure(term)}")
        return steps

    def _terms(self, key: str, side: int) -> list[tuple[Line, Fraction]]:
        lines = self._lines[side]
        if key == "wins":
            return [(line, ONE) for line in lines if line.won]
        if key == "score-share":
            return [(line, ONE if line.kind is Kind.BYE else line.score_share) for line in lines]
        weighted = key == "sonneborn-berger"
        terms = [
            (line, self._opposition(side, line, weighted=weighted))
            for line in lines
            if line.against or not self._fixed_opponents
        ]
        if key == "buchholz-cut-1" and terms:
            terms.remove(_lowest(terms))
        return terms

    def _faced(self, line: Line) -> bool:
        return self._fixed_opponents or line.kind is Kind.PLAYED

    def _opposition(self, side: int, line: Line, *, weighted: bool) -> Fraction:
        if not self._faced(line):
            return self._own[side] * line.points if weighted else self._own[side]
        first, *others = (
            self._as_opponent[other] * result if weighted else self._as_opponent[other]
            for other, result in line.against
        )
        return sum(others, first) / len(line.against) if others else first

    def _source(self, key: str, side: int, line: Line) -> str:
        if key in ("wins", "score-share"):
            return ""
        weighted = key == "sonneborn-berger"
        if not self._faced(line):
            factor = f"{figure(line.points)} of " if weighted else ""
            return f" (not played, so {factor}their own {figure(self._own[side])})"
        parts = [
            f"{figure(result) + ' of ' if weighted else ''}{figure(self._as_opponent[other])}"
            f" for {mention(other)}"
            f"{'' if self._as_opponent[other] == self._own[other] else ' with absences as draws'}"
            for other, result in line.against
        ]
        return f" ({'the mean of ' if len(parts) > 1 else ''}{', '.join(parts)})"

    def _duels(self, level: Sequence[int]) -> dict[int, dict[int, Fraction]]:
        """Each one's mean result against each other one, or nothing unless they have all met."""
        among = set(level)
        duels = {}
        for side in level:
            results: dict[int, list[Fraction]] = {}
            for line in filter(self._faced, self._lines[side]):
                for other, result in line.against:
                    if other in among:
                        results.setdefault(other, []).append(result)
            if len(results) < len(level) - 1:
                return {}
            duels[side] = {other: sum(won, ZERO) / len(won) for other, won in results.items()}
        return duels


def _lowest(terms: Sequence[tuple[Line, Fraction]]) -> tuple[Line, Fraction]:
    """What cut 1 drops: a round that the entrant chose to miss goes before any other."""
    return min(terms, key=lambda term: (term[0].kind not in _MISSED_BY_CHOICE, term[1]))
