"""What a rehearsal shows: its tables, its standings and how fair the draws were."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, groupby

from tournaments.formats.contract import POINTS, Standing
from tournaments.formats.facts import Stage, Table
from tournaments.formats.figures import Figures, Written, label_of
from tournaments.formats.plan import final_ranks
from tournaments.formats.registry import format_of
from tournaments.formats.round_robin import RoundRobin
from tournaments.language import counted, ordinal


@dataclass(frozen=True, slots=True)
class TableReport:
    players: list[int]
    places: list[int | None]
    points: list[float]


@dataclass(frozen=True, slots=True)
class RoundReport:
    stage: int
    tables: list[TableReport]
    byes: list[int]
    bye_points: float
    """What each of its byes is worth."""


@dataclass(frozen=True, slots=True)
class RankReport:
    player: int
    rank: int
    points: float
    """In the last stage that they played."""
    details: str
    """The rest that ranks them, such as "Stage 1, Buchholz 7.5"."""


@dataclass(frozen=True, slots=True)
class Report:
    rounds: list[RoundReport]
    standings: list[RankReport]
    warnings: list[str]
    repeats: int
    """Meetings of two entrants who had already met in that stage."""
    seat_imbalance: int
    """The most by which anyone had one seat more often than another, at tables of one size."""


def report(stages: Sequence[Stage]) -> Report:
    """Describes stages that have been played to the end, as JSON-ready values."""
    rounds: list[RoundReport] = []
    ranked: dict[int, tuple[float, str]] = {}
    for number, stage in enumerate(stages, 1):
        rows = format_of(stage).standings(stage)
        figures, name = Figures(rows), f"Stage {number}" if len(stages) > 1 else ""
        ranked |= {
            row.entrant: (float(row.points), _details(name, row, figures.of(row))) for row in rows
        }
        lines = {(row.entrant, line.table): line for row in rows for line in row.lines}
        for _, drawn in groupby(stage.tables, key=lambda table: table.round):
            tables, byes, bye_points = [], [], 0.0
            for table in drawn:
                earned = [lines[side, table.key] for side in table.sides]
                if table.is_bye:
                    byes.append(table.sides[0])
                    bye_points = float(earned[0].points)
                    continue
                places, worth = [li.place for li in earned], [float(li.points) for li in earned]
                tables.append(TableReport(list(table.sides), places, worth))
            rounds.append(RoundReport(number, tables, byes, bye_points))
    return Report(
        rounds,
        [RankReport(row.entrant, row.rank, *ranked[row.entrant]) for row in final_ranks(stages)],
        [warning for stage in stages for warning in _warnings(stage)],
        sum(count_repeats(stage.tables) for stage in stages),
        max(map(_seat_imbalance, stages)),
    )


def _details(stage_name: str, row: Standing, figures: Written) -> str:
    place = f"{ordinal(row.group_rank)} in {row.group}" if row.group_rank else ""
    deciders = (
        f"{label_of(one.key, per_table=one.per_table)} {figures.text(*one)}"
        for one in figures.deciders
        if one.per_table or one.key != POINTS
    )
    return ", ".join(filter(None, (stage_name, place, *deciders, row.note)))


def count_repeats(tables: Sequence[Table]) -> int:
    meetings = [pair for table in tables for pair in combinations(sorted(table.sides), 2)]
    return len(meetings) - len(set(meetings))


def _seat_imbalance(stage: Stage) -> int:
    taken = Counter(
        (side, len(match.sides), seat)
        for table in stage.tables
        for match in table.matches
        for seat, side in enumerate(match.sides)
    )
    return max(
        (
            taken[side, size, seat] - taken[side, size, other]
            for side, size, seat in taken
            for other in range(size)
        ),
        default=0,
    )


def _warnings(stage: Stage) -> Iterator[str]:
    chosen = format_of(stage)
    yield from chosen.cautions(stage.settings, len(stage.entrants))
    # A second meeting is the point of a second cycle, and ordinary in a bracket or an arena.
    should_be_fresh = chosen.has_rounds and stage.settings.cycles == 1
    repeats = count_repeats([table for table in stage.tables if not table.advance])
    if should_be_fresh and repeats:
        meetings = counted(repeats, "{n} repeat meeting", "{n} repeat meetings")
        yield f"{chosen.name}: this draw has {meetings}."
    if isinstance(chosen, RoundRobin):
        groups = Counter(row.group for row in chosen.standings(stage))
        pairs = sum(size * (size - 1) // 2 for size in groups.values())
        met = {pair for table in stage.tables for pair in combinations(sorted(table.sides), 2)}
        if len(met) < pairs:
            yield f"{chosen.name}: this draw leaves {pairs - len(met)} of {pairs} pairs unmet."
