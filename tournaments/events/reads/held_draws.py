"""A draw that waits for an organizer."""

import msgspec

from tournaments.events.models import Event, HeldDraw, Stage
from tournaments.events.reads.record import Record
from tournaments.formats.contract import Draw
from tournaments.formats.swaps import with_swaps


def needs_review(event: Event, stage: Stage, draw: Draw) -> bool:
    is_played = not all(table.is_bye for table in draw.tables)
    return event.reviews_draws and stage.format.has_rounds and is_played


def held_draw(event: Event) -> HeldDraw | None:
    if not (event.reviews_draws and event.is_running):
        return None
    return HeldDraw.objects.filter(event=event).first()


def as_drawn(held: HeldDraw) -> Draw:
    return msgspec.convert(held.draw, Draw)


def as_swapped(held: HeldDraw, record: Record) -> Draw:
    return with_swaps(record.facts_of(record.current), as_drawn(held), held.swaps)
