"""Every result of a stage in a grid: entrant by entrant, or else round by round."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile

from tournaments.events.models import Stage
from tournaments.events.reads.standings import StandingRow, read_rows, tone_of
from tournaments.events.reads.view import EventView
from tournaments.formats.explaining import opponents_of
from tournaments.formats.points import HALF, ONE, ZERO
from tournaments.formats.round_robin import RoundRobin
from tournaments.formats.score_lines import Kind, ScoreLine
from tournaments.language import counted, figure, listed

WIDEST_SQUARE = 48
"""A larger group is shown round by round."""

_DUELS = {
    ONE: ("1", "won", "Beat"),
    HALF: ("½", "even", "Level with"),
    ZERO: ("0", "lost", "Lost to"),
}


@dataclass(frozen=True, slots=True)
class Mark:
    """One result in a cell. The two cycles of a double round robin put two in each."""

    text: str
    tone: str
    url: str
    description: str
    note: str = ""


@dataclass(frozen=True, slots=True, eq=False)
class CrossRow:
    row: StandingRow
    cells: list[list[Mark] | None]
    """None where an entrant's row crosses their own column."""


class Crosstable:
    def __init__(self, view: EventView, stage: Stage) -> None:
        self._view, self._stage, progress = view, stage, view.progress(stage)
        widest = max((size for _, size in progress.groups), default=0)
        self.is_square = isinstance(stage.format, RoundRobin) and widest <= WIDEST_SQUARE
        rounds = progress.rounds_drawn if stage.format.has_rounds else progress.most_played
        self.width = widest if self.is_square else rounds

    def of_group(self, rows: Sequence[StandingRow]) -> tuple[list[str], list[CrossRow]]:
        """What each numbered column stands for, and the cells of some rows of one group."""
        stored = self._view.rows(self._stage).order_by("in_groups")
        if self.is_square:
            sizes = dict(self._view.progress(self._stage).groups)
            start = sum(sizes[name] for name in takewhile(rows[0].group.__ne__, sizes))
            size = sizes[rows[0].group]
            stored = stored.filter(in_groups__gte=start, in_groups__lt=start + size)
        else:
            stored = stored.filter(entry__in={other for row in rows for other in _met_by(row)})
        others = {row.team.id: row for row in read_rows(self._view, stored)}
        if self.is_square:
            headings = [row.team.name for row in others.values()]
            return headings, [CrossRow(row, _by_opponent(row, others)) for row in rows]
        noun = "Round" if self._stage.format.has_rounds else "Match"
        headings = [f"{noun} {number}" for number in range(1, self.width + 1)]
        return headings, [CrossRow(row, _by_round(row, others, self.width)) for row in rows]


def _met_by(row: StandingRow) -> set[int]:
    playing = row.placement.playing
    return opponents_of(row.standing).union(playing.sides if playing else ())


def _by_opponent(row: StandingRow, group: Mapping[int, StandingRow]) -> list[list[Mark] | None]:
    url = row.stage.table_url
    cells: dict[int, list[Mark]] = {other: [] for other in group}
    for line in row.standing.lines:
        for other, result in line.against:
            text, tone, verb = _DUELS[result]
            description = f"{verb} {group[other].team.name}"
            cells[other].append(Mark(text, tone, url(line.table or ""), description))
        for other, result in line.struck:
            text, _, verb = _DUELS[result]
            description = f"{verb} {group[other].team.name}, which does not count"
            cells[other].append(Mark(text, "struck", url(line.table or ""), description))
    if playing := row.placement.playing:
        for other in playing.sides:
            description = f"Playing {group[other].team.name}"
            cells[other].append(Mark("•", "live", url(playing.table), description))
    return [None if other == row.team.id else marks for other, marks in cells.items()]


def _by_round(
    row: StandingRow, others: Mapping[int, StandingRow], width: int
) -> list[list[Mark] | None]:
    cells = {line.round: [_earned(row.stage, line, others)] for line in row.standing.lines}
    if playing := row.placement.playing:
        names, note = _opponents([others[side] for side in playing.sides if side != row.team.id])
        mark = Mark("•", "live", row.stage.table_url(playing.table), f"Playing {names}", note)
        cells[playing.round if row.stage.format.has_rounds else len(cells) + 1] = [mark]
    return [cells.get(number, []) for number in range(1, width + 1)]


def _earned(stage: Stage, line: ScoreLine, others: Mapping[int, StandingRow]) -> Mark:
    url = stage.table_url(line.table) if line.table else ""
    points = counted(line.points, "{n} point", "{n} points")
    description, note = f"{points}, {line.kind}", str(line.kind)
    if line.kind is Kind.PLAYED:
        names, note = _opponents([others[other] for other, _ in line.against])
        description = f"{points} against {names}"
    return Mark(figure(line.points), tone_of(line), url, description, note)


def _opponents(rows: Sequence[StandingRow]) -> tuple[str, str]:
    """By name, and by the numbers of their rows."""
    numbers = " ".join(map(str, sorted(row.placement.position for row in rows)))
    return listed(row.team.name for row in rows), f"v {numbers}"
