"""A draw that waits for an organizer."""

from dataclasses import dataclass

import msgspec

from tournaments.events.models import Event, HeldDraw, Stage
from tournaments.events.reads.record import Record
from tournaments.events.reads.standings import has_points
from tournaments.formats.contract import POINTS, Draw
from tournaments.formats.figures import Figures
from tournaments.formats.registry import standings_of
from tournaments.formats.swaps import with_swaps
from tournaments.formats.wording import spell


@dataclass(frozen=True, slots=True)
class DrawnTable:
    label: str
    sides: list[tuple[int, str, str]]
    """Each entry with its name and points."""
    warnings: list[str]
    reasons: list[str]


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


def describe_draw(held: HeldDraw) -> dict[str, object]:
    record = Record(held.event)
    stage = record.current
    draw, names = as_swapped(held, record), record.names
    rows = standings_of(record.facts_of(stage)) if draw.round > 1 and has_points(stage) else ()
    figures = Figures(rows)
    points = {row.entrant: figures.of(row).text(POINTS, row.points) for row in rows}
    tables = [
        DrawnTable(
            table.label,
            [
                (side, names.get(side, "A former entrant"), points.get(side, ""))
                for side in table.sides
            ],
            [spell(one.text, names) for one in table.reasons if one.compromise],
            [spell(one.text, names) for one in table.reasons if not one.compromise],
        )
        for table in draw.tables
    ]
    return {
        "name": draw.name,
        "tables": tables,
        "warned": [table.label for table in tables if table.warnings],
        "may_reseat": stage.format.may_reseat(record.facts_of(stage)),
    }
