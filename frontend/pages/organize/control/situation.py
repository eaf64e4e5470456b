"""What an event is waiting for, in one sentence for its staff."""

from dataclasses import dataclass
from datetime import datetime

from tournaments.core import clock
from tournaments.events.actions.control.cut_offs import gives_up_at
from tournaments.events.driver.time_caps import falls_at
from tournaments.events.models import Event, HeldDraw, Table
from tournaments.events.reads.control_room import ControlRoom
from tournaments.events.reads.held_draws import as_drawn
from tournaments.events.reads.lineups import spell_for
from tournaments.events.reads.view import EventView
from tournaments.events.reads.waiting import tables_on
from tournaments.formats.plan import read_settings
from tournaments.language import counted, listed

MOST_NAMED = 3


@dataclass(frozen=True, slots=True)
class Situation:
    sentence: str
    deadline: tuple[str, datetime] | None = None
    """Words that a countdown completes."""
    is_break: bool = False


def situation_of(view: EventView, room: ControlRoom, held: HeldDraw | None) -> Situation:
    event = view.event
    if event.is_over:
        return Situation("This event is over.")
    if pause := view.pause:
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
    stage = view.current
    for ends_at in (stage.starts_at, stage.break_ends_at):
        if ends_at and ends_at > clock.now():
            deadline = ("It ends in", ends_at)
            return Situation("The next round is waiting for the break.", deadline, is_break=True)
    return _in_round(event, room) if stage.format.has_rounds else _in_arena(view, room)


def _in_round(event: Event, room: ControlRoom) -> Situation:
    if not (room.live and room.round):
        return Situation("Results are being counted, and then the next tables are drawn.")
    which = counted(len(room.live), "{n} table", "{n} tables")
    if len(room.live) <= MOST_NAMED:
        which = listed(
            table.label for table in Table.objects.filter(pk__in=room.live).order_by("pk")
        )
    if event.is_over_the_board:
        return Situation(f"{room.round.name}: waiting for scores from {which}.")
    sentence = f"{room.round.name}: waiting for {which} to finish"
    if late := room.awaiting_latecomers:
        sentence += f"; {counted(late, '{n} has not started', '{n} have not started')}"
    cap_at = falls_at(event, room.round.drawn_at)
    deadline = ("Its time is up in", cap_at) if cap_at and cap_at > clock.now() else None
    return Situation(f"{sentence}.", deadline)


def _in_arena(view: EventView, room: ControlRoom) -> Situation:
    stage = view.current
    ends_at = view.moment_of(stage, stage.format.duration_ms(read_settings(stage.settings)) or 0)
    tables = counted(len(room.live), "{n} table", "{n} tables")
    if ends_at <= clock.now():
        return Situation(f"Time is up, and the arena is waiting for {tables} to finish.")
    sentence = tables_on(len(room.live), min(len(room.live), view.progress(stage).waiting))
    if not room.live and stage.waits:
        sentence = spell_for(view.event, stage.waits[0]["message"])
    return Situation(sentence, ("Last tables are seated in", ends_at))
