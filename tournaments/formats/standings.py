"""Ranking by points and then tie-breaks, and the arithmetic behind a rank."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction

from tournaments.formats.contract import POINTS, Standing, Tier, Working
from tournaments.formats.facts import Entrant, Stage, Status
from tournaments.formats.figures import Difference, difference, label_of
from tournaments.formats.points import add_up
from tournaments.formats.score_lines import ScoreLine
from tournaments.formats.tiebreaks import TIEBREAK_CLASSES, Crosstable, HeadToHead
from tournaments.formats.tiers import tiers as tiers_of
from tournaments.formats.wording import mention
from tournaments.language import counted

STATUS_NOTES = {
    Status.PRESENT: "",
    Status.AWAY: "Away",
    Status.WITHDRAWN: "Withdrawn",
    Status.DISQUALIFIED: "Disqualified",
}

TIER_RULES = {
    Tier.STRUCK_OUT: "those who left early rank below those who played on",
    Tier.NEVER_PLAYED: "those who never played rank below those who did",
    Tier.DISQUALIFIED: "the disqualified rank last",
}

_TIER_NOTES = {Tier.STRUCK_OUT: "Left early", Tier.NEVER_PLAYED: "Did not play"}
_QUALIFIER_NOTES = {
    Tier.STRUCK_OUT: "Left this stage early",
    Tier.NEVER_PLAYED: "Did not play in this stage",
}


class Ranking:
    """The order of `entrants`, who are given by seed: a whole stage, or one group of it."""

    def __init__(
        self,
        stage: Stage,
        entrants: Sequence[Entrant],
        lines: Mapping[int, Sequence[ScoreLine]],
        tiers: Mapping[int, Tier] | None = None,
        *,
        fixed_opponents: bool = False,
    ) -> None:
        self._stage = stage
        self._tiers = tiers or tiers_of(stage)
        self._lines = {entrant.id: lines[entrant.id] for entrant in entrants}
        self._crosstable = Crosstable(
            self._lines, stage.rounds_drawn, fixed_opponents=fixed_opponents
        )
        self._tiebreaks = {
            key: TIEBREAK_CLASSES[key](self._crosstable) for key in stage.settings.tiebreaks
        }
        self._points = {entrant.id: total(entrant, lines[entrant.id]) for entrant in entrants}
        self._values: dict[int, dict[str, Fraction]] = {entrant.id: {} for entrant in entrants}
        self._level_before: dict[tuple[int, str], list[int]] = {}
        self._levels = self._separate(entrants)

    def _separate(self, entrants: Sequence[Entrant]) -> list[list[int]]:
        in_tiers = ([one.id for one in entrants if self._tiers[one.id] is tier] for tier in Tier)
        levels = [level for part in in_tiers for level in _split(part, self._points)]
        for key, tiebreak in self._tiebreaks.items():
            finer = []
            for level in levels:
                values = tiebreak.values(level)
                for side in level:
                    self._values[side][key] = values[side]
                    self._level_before[side, key] = level
                finer += _split(level, values)
            levels = finer
        return levels

    def standings(self) -> tuple[Standing, ...]:
        rows: list[Standing] = []
        for level in self._levels:
            rank = len(rows) + 1
            rows += (
                Standing(
                    side,
                    rank,
                    self._points[side],
                    tuple(self._lines[side]),
                    tuple(self._values[side].items()),
                    note=_note(self._stage.by_id[side], self._tiers[side]),
                    tier=self._tiers[side],
                )
                for side in level
            )
        return tuple(rows)

    def per_table(self, side: int) -> tuple[tuple[str, Fraction], ...]:
        """Points and tie-breaks in the form in which they compare with another group's."""
        tables = max(1, len(self._crosstable.lines[side]))
        shares = (
            (key, self._tiebreaks[key].per_table(value, tables))
            for key, value in self._values[side].items()
        )
        comparable = ((key, share) for key, share in shares if share is not None)
        return ((POINTS, self._points[side] / tables), *comparable)

    def comparisons(self, label: str = "Rank") -> dict[int, tuple[Working, ...]]:
        rows = self.standings()
        neighbours = explain_neighbours(rows, _gap)
        return {
            row.entrant: (
                *self._among_the_level(row.entrant),
                Working(label, Fraction(row.rank), neighbours[row.rank]),
            )
            for row in rows
        }

    def _among_the_level(self, side: int) -> Iterator[Working]:
        for key, tiebreak in self._tiebreaks.items():
            if isinstance(tiebreak, HeadToHead):
                steps = tiebreak.steps(side, self._level_before[side, key])
                yield Working(tiebreak.label, self._values[side][key], tuple(steps))


def explain_neighbours(
    rows: Sequence[Standing], gap: Callable[[Standing, Standing], str]
) -> dict[int, tuple[str, ...]]:
    """By rank. `gap` says what parts two rows, as in "on points, 2 to 1"."""
    explained = {}
    for rank, size in Counter(row.rank for row in rows).items():
        row, steps = rows[rank - 1], []
        if rank > 1:
            above = rows[rank - 2]
            steps.append(f"Behind {mention(above.entrant)} {gap(row, above)}.")
        if size > 1:
            steps.append(
                counted(size - 1, "Level with {n} other", "Level with {n} others")
                + " on points and every tie-break."
                " At a cut, the higher seed goes first."
            )
        if rank + size <= len(rows):
            below = rows[rank + size - 1]
            steps.append(f"Ahead of {mention(below.entrant)} {gap(row, below)}.")
        explained[rank] = tuple(steps)
    return explained


def explain_gap(
    row: Standing, other: Standing, found: Difference | None, *, per_table: bool = False
) -> str:
    if row.tier is not other.tier or found is None:
        return f"because {TIER_RULES[max(row.tier, other.tier)]}"
    label = label_of(found.key, per_table=per_table)
    mine, theirs = found.written()
    return f"on {label.lower() if found.key == POINTS else label}, {mine} to {theirs}"


def _gap(row: Standing, other: Standing) -> str:
    return explain_gap(row, other, difference(row.figures, other.figures))


def status_note(entrant: Entrant, tier: Tier) -> str:
    """Such as "Away" or "Withdrawn · Did not play"."""
    notes = _QUALIFIER_NOTES if entrant.qualified else _TIER_NOTES
    return " · ".join(filter(None, (STATUS_NOTES[entrant.status], notes.get(tier))))


def _note(entrant: Entrant, tier: Tier) -> str:
    points = entrant.penalty
    penalty = counted(points, "Penalty of {n} point", "Penalty of {n} points") if points else ""
    return " · ".join(filter(None, (status_note(entrant, tier), penalty)))


def total(entrant: Entrant, lines: Sequence[ScoreLine]) -> Fraction:
    earned = add_up(line.points for line in lines)
    return earned - entrant.penalty if entrant.penalty else earned


def _split(level: list[int], values: Mapping[int, Fraction]) -> list[list[int]]:
    if len(level) == 1:
        return [level]
    # Comparing fractions is slow, and a large field has few different ones.
    parts: dict[tuple[int, int], list[int]] = {}
    for side in level:
        parts.setdefault(values[side].as_integer_ratio(), []).append(side)
    return sorted(parts.values(), key=lambda part: values[part[0]], reverse=True)
