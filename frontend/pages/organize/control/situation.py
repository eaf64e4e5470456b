"""What an event is waiting for, in one sentence for its staff."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from frontend.pages.organize.control.table_rows import TableRow
from tournaments.core import clock
from tournaments.events.actions.control.cut_offs import gives_up_at
from tournaments.events.driver.time_caps import falls_at
from tournaments.events.models import HeldDraw
from tournaments.events.reads.held_draws import as_drawn
from tournaments.events.reads.record import Record
from tournaments.events.reads.waiting import tables_on
from tournaments.formats.wording import counted, listed, spell

MOST_NAMED = 3


@dataclass(frozen=True, slots=True)
class Situation:
    sentence: str
    deadline: tuple[str, datetime] | None = None
    """Words that a countdown completes."""
    is_break: bool = False


def situation_of(record: Record, rows: Sequence[TableRow], held: HeldDraw | None) -> Situation:
    event = record.event
    if event.is_over:
        return Situation("This event is over.")
    if pause := record.pause:
        limit = (
            ("It goes on without them in", gives_up_at(event, pause))
            if pause.is_automatic
            else None
        )
        return Situation(f"The event is paused. {pause.reason}", limit)
    if not event.is_running:
        return Situation("This event has not started. Its tables will show here.")
    if held:
        return Situation(f"{as_drawn(held).name}: waiting for an organizer to publish the draw.")
    stage = record.current
    for ends_at in (stage.starts_at, stage.break_ends_at):
        if ends_at and ends_at > clock.now():
            deadline = ("It ends in", ends_at)
            return Situation("The next round is waiting for the break.", deadline, is_break=True)
    live = [row for row in rows if row.is_live]
    return _in_round(record, live) if stage.format.has_rounds else _in_arena(record, live)


def _in_round(record: Record, live: Sequence[TableRow]) -> Situation:
    if not live:
        return Situation("Results are being counted, and then the next tables are drawn.")
    latest = max((row.table.round for row in live), key=lambda one: one.number)
    names = [row.table.label for row in sorted(live, key=lambda row: row.table.pk)]
    which = listed(names) if len(names) <= MOST_NAMED else counted(len(names), "table")
    if record.event.is_over_the_board:
        return Situation(f"{latest.name}: waiting for scores from {which}.")
    sentence = f"{latest.name}: waiting for {which} to finish"
    if late := sum(row.awaits_latecomers for row in live):
        sentence += f"; {late} {'has' if late == 1 else 'have'} not started"
    cap_at = falls_at(record.event, latest)
    deadline = ("Its time is up in", cap_at) if cap_at and cap_at > clock.now() else None
    return Situation(f"{sentence}.", deadline)


def _in_arena(record: Record, live: Sequence[TableRow]) -> Situation:
    stage = record.current
    duration_ms = stage.format.duration_ms(record.facts_of(stage).settings)
    ends_at = record.moment_of(stage, duration_ms or 0)
    tables = counted(len(live), "table")
    if ends_at <= clock.now():
        return Situation(f"Time is up, and the arena is waiting for {tables} to finish.")
    sentence = tables_on(record.running())
    if not live and stage.waits:
        sentence = spell(stage.waits[0]["message"], record.names)
    return Situation(sentence, ("Last tables are seated in", ends_at))
