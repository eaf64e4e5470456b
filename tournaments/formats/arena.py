"""Arena: for a fixed time, whoever is free is seated with others on about the same score."""

from collections.abc import Mapping
from dataclasses import replace

from tournaments.formats.arena_queue import Queue
from tournaments.formats.contract import Draw, Format, Standing, Step, Working
from tournaments.formats.facts import Stage, Table, once_per_stage
from tournaments.formats.history import History
from tournaments.formats.score_lines import Kind, ScoreLine
from tournaments.formats.settings import Settings
from tournaments.formats.standings import Ranking
from tournaments.formats.streaks import Run, final_result, tables_by_side


class Arena(Format):
    key = "arena"
    name = "Arena"
    blurb = "Play as many matches as you can before the clock runs out."
    fields = ("table_size", "minutes", "streaks", "scoring", "tiebreaks", "qualify")
    defaults = {"tiebreaks": ("wins", "score-share")}
    has_rounds = False

    def planned_rounds(self, stage: Stage) -> None:
        return None

    def duration_ms(self, settings: Settings) -> int:
        return settings.minutes * 60_000

    def admits(self, stage: Stage, now_ms: int) -> bool:
        return now_ms < self.duration_ms(stage.settings)

    def step(self, stage: Stage, now_ms: int) -> Step:
        end_ms = self.duration_ms(stage.settings)
        past = tables_by_side(stage)

        def is_closed(table: Table) -> bool:
            moved_on = any(past[side][-1] is not table for side in table.sides)
            return bool(table.matches) and (now_ms >= end_ms or moved_on)

        # An arena is asked after every result, so its long history is not judged each time.
        unsettled = tuple(table for table in stage.tables if final_result(table) is None)
        history = History(replace(stage, tables=unsettled), is_closed)
        playing = history.unfinished()
        if now_ms >= end_ms:
            return playing or Step(over=True)
        busy = {side for table in history.open for side in table.sides}
        queue = Queue(stage, past, busy, now_ms)
        tables = tuple(queue.seat())
        seated = {side for table in tables for side in table.sides}
        left = tuple(side for side in queue.since_ms if side not in seated)
        step = playing or Step()
        return Step(
            openings=step.openings,
            draw=Draw(tables[0].round, "Arena", tables, follows_break=False) if tables else None,
            waits=step.waits + tuple(queue.waits(left)),
            wake_ms=min([end_ms, *queue.turning_points(left)]),
        )

    def standings(self, stage: Stage) -> tuple[Standing, ...]:
        runs = _runs(stage)
        return tuple(
            replace(row, note=row.note or "On a streak") if runs[row.entrant].on_streak else row
            for row in _ranking(stage).standings()
        )

    def comparisons(self, stage: Stage) -> Mapping[int, tuple[Working, ...]]:
        return _ranking(stage).comparisons()


@once_per_stage
def _runs(stage: Stage) -> dict[int, Run]:
    return {side: Run(stage.settings, side, mine) for side, mine in tables_by_side(stage).items()}


@once_per_stage
def _ranking(stage: Stage) -> Ranking:
    """Lines are numbered by each entrant's own count, since an arena has no rounds."""
    runs = _runs(stage)

    def counted(side: int, lines: list[ScoreLine]) -> list[ScoreLine]:
        return [
            replace(line, round=number, points=2 * line.points, bonus=line.points)
            if line.table in runs[side].doubled
            else replace(line, round=number)
            for number, line in enumerate((li for li in lines if li.kind is not Kind.VOID), 1)
        ]

    lines = History(stage, is_closed=lambda table: True).lines()
    return Ranking(stage, stage.seeded, {side: counted(side, lines[side]) for side in lines})
