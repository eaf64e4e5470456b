"""Tie-breaks by FIDE's regulations (C.07, 2023), widened to tables of more than two.

A round at a larger table counts the mean over its opponents, so that its size gives no edge.
To add one, subclass `SumOfRounds` and list it in `TIEBREAK_CLASSES`.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import takewhile
from typing import ClassVar

from tournaments.formats import head_to_head
from tournaments.formats.head_to_head import Comparison, Duels
from tournaments.formats.points import HALF, ONE, ZERO, add_up
from tournaments.formats.score_lines import ScoreLine
from tournaments.formats.wording import mention
from tournaments.language import counted, figure

MOST_NAMED = 6


class Crosstable:
    """All that a tie-break may read: the lines of a stage, or of one group.

    With `fixed_opponents`, as in a round robin, forfeits count as played and byes not at all.
    """

    def __init__(
        self, lines: Mapping[int, Sequence[ScoreLine]], rounds: int, *, fixed_opponents: bool
    ) -> None:
        if fixed_opponents:
            lines = {side: [line for line in mine if line.against] for side, mine in lines.items()}
        self.lines = lines
        self.points = {side: add_up(line.points for line in mine) for side, mine in lines.items()}
        """Before any penalty, which is no fault of their opponents."""
        self._rounds = rounds
        self._fixed_opponents = fixed_opponents

    def faced(self, line: ScoreLine, other: int) -> bool:
        """Whether it counts as a game against that opponent (articles 6.1 and 15.2)."""
        return self._fixed_opponents or (line.place is not None and other not in line.absent)

    def is_unplayed_by_choice(self, line: ScoreLine) -> bool:
        return line.missed_by_choice and not self._fixed_opponents

    @cached_property
    def as_opponent(self) -> Mapping[int, Fraction]:
        """Points, with a draw for each absence that no return to play followed (article 16.3)."""
        points = dict(self.points)
        for side, mine in self.lines.items():
            if mine and mine[-1].round == self._rounds:
                for line in takewhile(self.is_unplayed_by_choice, reversed(mine)):
                    if line.table is None:
                        points[side] += HALF - line.points
        return points


class Tiebreak(ABC):
    """One way to part entrants who are level. A higher value is better."""

    key: ClassVar[str]
    label: ClassVar[str]

    def __init__(self, crosstable: Crosstable) -> None:
        self.crosstable = crosstable

    @abstractmethod
    def values(self, level: Sequence[int]) -> dict[int, Fraction]:
        """For entrants whom nothing before it has separated."""

    def per_table(self, value: Fraction, tables: int) -> Fraction | None:
        """The value in a form that groups of any size share, or None if there is no such form."""
        return value / tables


class HeadToHead(Tiebreak):
    """Its value is the sum of the results among those who are level, where that gives the order.

    It does not where the rule is applied again, or where games are missing. The value is then
    1 for each of them whom the rule puts below, and 1/2 for each it leaves level.
    """

    key = "head-to-head"
    label = "Head-to-head"

    def __init__(self, crosstable: Crosstable) -> None:
        super().__init__(crosstable)
        self._compared: dict[int, tuple[Duels, Comparison, bool]] = {}
        """By the first of each level."""

    def values(self, level: Sequence[int]) -> dict[int, Fraction]:
        if len(level) == 1:
            return {level[0]: ZERO}
        duels = self._duels(level)
        first = head_to_head.compare(level, duels)
        values = self._values(first, duels)
        self._compared[level[0]] = duels, first, any(values.values()) and values != first.scores
        return values

    def _values(self, first: Comparison, duels: Duels) -> dict[int, Fraction]:
        level = first.among
        if len(first.parts) == 1 and not first.have_all_met:
            return dict.fromkeys(level, ZERO)
        parts = [part for some in first.parts for part in head_to_head.separate(some, duels)]
        if first.have_all_met and len(parts) == len(first.parts):
            return dict(first.scores)
        values: dict[int, Fraction] = {}
        below = len(level)
        for part in parts:
            below -= len(part)
            values |= dict.fromkeys(part, below + HALF * (len(part) - 1))
        return values

    def steps(self, side: int, level: Sequence[int]) -> list[str]:
        """The arithmetic of one value, once `values` has been given that level."""
        if len(level) == 1:
            return ["It is not needed, since nobody else is level."]
        duels, first, is_recounted = self._compared[level[0]]
        steps = [f"Against {mention(other)}: {figure(won)}" for other, won in duels[side].items()]
        comparisons = head_to_head.comparisons_of(side, first, duels)
        steps += (self._in_words(side, one, is_first=one is first) for one in comparisons)
        if is_recounted:
            steps.append("So it counts 1 for each of them who ends below, and 0.5 for a tie.")
        return steps

    def per_table(self, value: Fraction, tables: int) -> None:
        """Entrants of different groups have not met."""
        return

    def _duels(self, level: Sequence[int]) -> dict[int, dict[int, Fraction]]:
        among, duels = set(level), {}
        for side in level:
            results: dict[int, list[Fraction]] = {}
            for line in self.crosstable.lines[side]:
                for other, result in line.against:
                    if other in among and self.crosstable.faced(line, other):
                        results.setdefault(other, []).append(result)
            duels[side] = {other: _mean(won) for other, won in results.items()}
        return duels

    def _in_words(self, side: int, comparison: Comparison, *, is_first: bool) -> str:
        count = len(comparison.among) - 1
        others = (other for other in comparison.among if other != side)
        many = counted(count, "{n} other", "{n} others")
        whom = mention(*others) if count <= MOST_NAMED else many
        level = f"{'Level' if is_first else 'Still level'} with {whom}"
        score = counted(comparison.scores[side], "{n} point", "{n} points")
        if comparison.have_all_met:
            theirs = sorted(
                (won for one, won in comparison.scores.items() if one != side), reverse=True
            )
            return f"{level}. Against each other: {score}, to {', '.join(map(figure, theirs))}."
        if len(comparison.parts) == 1:
            return f"{level}. They have not all met, and the missing games could change the order."
        leaders = [part[0] for part in comparison.parts[:-1]]
        return (
            f"{level}. They have not all met, but {mention(*leaders)} would be ahead"
            " however the missing games went."
        )


class SumOfRounds(Tiebreak):
    """A tie-break to which each round adds something, whoever else is level."""

    @abstractmethod
    def terms(self, side: int) -> list[tuple[ScoreLine, Fraction]]:
        """The rounds that count, and what each adds."""

    def source(self, side: int, line: ScoreLine) -> str:
        """Where a term comes from, if that needs saying."""
        return ""

    def values(self, level: Sequence[int]) -> dict[int, Fraction]:
        return {side: add_up(term for _, term in self.terms(side)) for side in level}

    def steps(self, side: int, unit: str) -> list[str]:
        """The arithmetic of one value. `unit` is what the lines are numbered by."""
        return [
            f"{unit} {line.round}: {figure(term)}{self.source(side, line)}"
            for line, term in self.terms(side)
        ]


class Wins(SumOfRounds):
    """With or without playing (article 7.1)."""

    key = "wins"
    label = "Wins"

    def terms(self, side: int) -> list[tuple[ScoreLine, Fraction]]:
        return [(line, ONE) for line in self.crosstable.lines[side] if line.won or line.is_bye]

    def source(self, side: int, line: ScoreLine) -> str:
        return " (a bye counts as a win)" if line.is_bye else ""


class ScoreShare(SumOfRounds):
    key = "score-share"
    label = "Share of table score"

    def terms(self, side: int) -> list[tuple[ScoreLine, Fraction]]:
        lines = self.crosstable.lines[side]
        return [(line, ONE if line.is_bye else line.score_share) for line in lines]


class Opposition(SumOfRounds):
    """Adds up opponents' points. A game not played is one against one's own points (16.4)."""

    def terms(self, side: int) -> list[tuple[ScoreLine, Fraction]]:
        return [
            (line, _mean([self.worth(points, won) for _, points, won in self._games(side, line)]))
            for line in self.crosstable.lines[side]
        ]

    @abstractmethod
    def worth(self, points: Fraction, won: Fraction) -> Fraction:
        """What a result against an opponent with these points adds."""

    def factor(self, won: Fraction) -> str:
        return ""

    def per_table(self, value: Fraction, tables: int) -> Fraction:
        """In a larger group there are more opponents, and each has more other games to win."""
        return value / (tables * max(1, tables - 1))

    def source(self, side: int, line: ScoreLine) -> str:
        parts = [self._in_words(*game) for game in self._games(side, line)]
        return f" ({'the mean of ' if len(parts) > 1 else ''}{', '.join(parts)})"

    def _games(self, side: int, line: ScoreLine) -> Iterator[tuple[int | None, Fraction, Fraction]]:
        """Each opponent, or None for a game not played, with their points and the result."""
        crosstable = self.crosstable
        if not line.against:
            yield None, crosstable.points[side], line.points
        for other, won in line.against:
            if crosstable.faced(line, other):
                yield other, crosstable.as_opponent[other], won
            else:
                yield None, crosstable.points[side], won

    def _in_words(self, other: int | None, points: Fraction, won: Fraction) -> str:
        if other is None:
            return f"not played, so {self.factor(won)}their own {figure(points)}"
        raised = "" if points == self.crosstable.points[other] else " with absences as draws"
        return f"{self.factor(won)}{figure(points)} for {mention(other)}{raised}"


class Buchholz(Opposition):
    key = "buchholz"
    label = "Buchholz"

    def worth(self, points: Fraction, won: Fraction) -> Fraction:
        return points


class BuchholzCut1(Buchholz):
    """Without the lowest round. One that the entrant chose to miss goes first (article 16.5)."""

    key = "buchholz-cut-1"
    label = "Buchholz cut 1"

    def terms(self, side: int) -> list[tuple[ScoreLine, Fraction]]:
        terms = super().terms(side)
        cut = self._cut(terms)
        return [term for term in terms if term is not cut]

    def steps(self, side: int, unit: str) -> list[str]:
        steps = super().steps(side, unit)
        if cut := self._cut(super().terms(side)):
            steps.append(f"{unit} {cut[0].round} is left out: {figure(cut[1])}")
        return steps

    def _cut(
        self, terms: Sequence[tuple[ScoreLine, Fraction]]
    ) -> tuple[ScoreLine, Fraction] | None:
        missed = [term for term in terms if self.crosstable.is_unplayed_by_choice(term[0])]
        return min(missed or terms, key=lambda term: term[1], default=None)


class SonnebornBerger(Opposition):
    key = "sonneborn-berger"
    label = "Sonneborn-Berger"

    def worth(self, points: Fraction, won: Fraction) -> Fraction:
        return points * won if won else ZERO

    def factor(self, won: Fraction) -> str:
        return f"{figure(won)} of "


TIEBREAK_CLASSES: Mapping[str, type[Tiebreak]] = {
    one.key: one for one in (Wins, HeadToHead, Buchholz, BuchholzCut1, SonnebornBerger, ScoreShare)
}


def _mean(values: Sequence[Fraction]) -> Fraction:
    return values[0] if len(values) == 1 else add_up(values) / len(values)
