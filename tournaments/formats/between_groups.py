"""Ranks entrants of different groups, who have not met and may not have played as often."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

from tournaments.formats.contract import Standing, Working
from tournaments.formats.facts import Stage
from tournaments.formats.figures import difference, label_of
from tournaments.formats.standings import Ranking, explain_gap, explain_neighbours
from tournaments.language import figure, ordinal


def side_by_side(stage: Stage, groups: Mapping[str, Ranking]) -> tuple[Standing, ...]:
    """By tier, then by rank in the group, then by points and the tie-breaks, all per table."""
    rows = [
        replace(row, group=name, group_rank=row.rank, per_table=ranking.per_table(row.entrant))
        for name, ranking in groups.items()
        for row in ranking.standings()
    ]
    merits = {
        row.entrant: (row.tier, row.group_rank, *(-value for _, value in row.per_table))
        for row in rows
    }
    rows.sort(key=lambda row: (merits[row.entrant], stage.by_id[row.entrant].seed))
    ranks: dict[object, int] = {}
    return tuple(
        replace(row, rank=ranks.setdefault(merits[row.entrant], position))
        for position, row in enumerate(rows, 1)
    )


def explain(rows: tuple[Standing, ...]) -> dict[int, Working]:
    neighbours = explain_neighbours(rows, _gap)
    return {row.entrant: _explain(row, neighbours[row.rank]) for row in rows}


def _explain(row: Standing, neighbours: tuple[str, ...]) -> Working:
    figures = (f"{label_of(key, per_table=True)}: {figure(value)}" for key, value in row.per_table)
    steps = (
        f"{ordinal(row.group_rank or 1)} in {row.group}.",
        "Group winners come first, then those who are 2nd, and so on. Groups can differ in size,"
        " so points and tie-breaks are compared per table.",
        *figures,
        *neighbours,
    )
    return Working("Rank in all groups", Fraction(row.rank), steps)


def _gap(row: Standing, other: Standing) -> str:
    if row.tier is other.tier and row.group_rank != other.group_rank:
        mine, theirs = (ordinal(one.group_rank or 1) for one in (row, other))
        return f"on rank in the group, {mine} to {theirs}"
    return explain_gap(row, other, difference(row.per_table, other.per_table), per_table=True)
