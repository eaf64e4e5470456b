"""Draws that wait for an organizer, who may swap seats and then publishes them.

Each service is given the `version` that its caller saw, and refuses if that has moved on.
"""

from dataclasses import asdict

from games.refusal import Refusal
from tournaments.events.changes import make_due, require_running
from tournaments.events.driver import fields, rounds
from tournaments.events.driver.draw_review import release
from tournaments.events.models import Event, HeldDraw
from tournaments.events.models.events import new_code
from tournaments.events.reads.held_draws import as_drawn, as_swapped, held_draw
from tournaments.events.reads.record import Record
from tournaments.events.staff_actions import organizer_action
from tournaments.formats.contract import Draw
from tournaments.organizations import audit
from tournaments.players.models import Player

MOST_SWAPS = 200


@organizer_action
def swap_seats(actor: Player, event: Event, version: str, first: int, second: int) -> None:
    """Has two entrants change places.

    Either of them may have a bye.
    """
    held, record = _under_review(event, version)
    _require_current(held, record)
    stage, drawn = record.current, as_swapped(held, record)
    table_of = {side: table.key for table in drawn.tables for side in table.sides}
    if first == second or not {first, second} <= table_of.keys():
        raise Refusal("bad_swap", "Choose two different entrants of this draw.")
    if table_of[first] != table_of[second] and not stage.format.may_reseat(record.facts_of(stage)):
        message = "Who meets whom is fixed in this round. Choose two at the same table."
        raise Refusal("fixed_tables", message)
    if len(held.swaps) >= MOST_SWAPS:
        raise Refusal("too_many_swaps", "That is too many swaps. Publish, or draw again.")
    held.swaps.append([first, second])
    held.version = new_code()
    held.save()
    audit.record(
        actor,
        event,
        "seats-swapped",
        "Swapped {first} and {second} in the draw for {round}.",
        first=record.roster[first].players,
        second=record.roster[second].players,
        round=drawn.name,
        is_public=True,
    )


@organizer_action
def redraw(actor: Player, event: Event, version: str) -> None:
    """Draws with the field and results as they are now, which may leave nothing to draw.

    It also undoes the swaps.
    """
    held, record = _under_review(event, version)
    name = as_drawn(held).name
    if draw := _draw_now(record):
        held.draw, held.swaps, held.version = asdict(draw), [], new_code()
        held.is_outdated = False
        held.save()
    else:
        release(event)
    audit.record(actor, event, "draw-redone", "Drew {round} again.", round=name, is_public=True)
    make_due(event.pk)


@organizer_action
def publish_draw(actor: Player, event: Event, version: str) -> None:
    """Publishes the draw, and calls the players."""
    held, record = _under_review(event, version)
    if record.pause:
        raise Refusal("paused", "The event is paused. Resume it first.")
    _require_current(held, record)
    draw, stage = as_swapped(held, record), record.current
    fields.store_field(record)
    rounds.publish_draw(stage, draw)
    stage.break_ends_at = None
    stage.save(update_fields=["break_ends_at"])
    release(event)
    audit.record(actor, event, "draw-published", "Published {round}.", round=draw.name)
    make_due(event.pk)


def _under_review(event: Event, version: str) -> tuple[HeldDraw, Record]:
    require_running(event)
    held = held_draw(event)
    if held is None:
        raise Refusal("no_draw", "No draw is waiting. Someone else may have published it.")
    if held.version != version:
        raise Refusal("draw_changed", "Someone has just changed this draw. Look at it again.")
    return held, Record(event)


def _require_current(held: HeldDraw, record: Record) -> None:
    """Asks the format, since the driver may not yet have heard of the latest change."""
    if as_drawn(held) != _draw_now(record):
        raise Refusal("draw_outdated", "The field or a result has changed. Draw again.")


def _draw_now(record: Record) -> Draw | None:
    return record.step_of(record.current).draw
