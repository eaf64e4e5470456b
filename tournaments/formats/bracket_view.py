"""A bracket as people see it: boxes to draw, and how far everyone has come."""

from collections.abc import Iterator
from dataclasses import dataclass

from tournaments.formats.bracket import Bracket, Node, Source
from tournaments.formats.contract import Box, Column, Section, Slot
from tournaments.formats.wording import ordinal


@dataclass(frozen=True, slots=True)
class Reach:
    """The last node at which an entrant sat or was due."""

    node: Node
    ended: bool
    place: int | None
    """None before the end, and for someone who did not play there."""


def reaches(bracket: Bracket) -> dict[int, Reach]:
    seated = {(table.round, side) for table in bracket.stage.tables for side in table.sides}
    reached = {}
    for key, outcome in bracket.outcomes.items():
        node = bracket.nodes[key]
        for side in outcome.due:
            if side is not None and (node.round, side) not in seated:
                missed = outcome.table is not None or outcome.exits is not None
                reached[side] = Reach(node, ended=missed, place=None)
        places = places_at(bracket, key)
        for side in outcome.table.sides if outcome.table else ():
            reached[side] = Reach(node, outcome.exits is not None, places.get(side))
    return reached


def places_at(bracket: Bracket, key: str) -> dict[int, int | None]:
    """The places at an ended table. Where a later table stood, they follow who went on."""
    outcome = bracket.outcomes[key]
    if outcome.table is None or outcome.exits is None:
        return {}
    if outcome.exits == outcome.earned:
        return dict(zip(outcome.table.sides, bracket.record.verdicts[key].cut_places, strict=True))
    order = [side for side in outcome.exits if side is not None]
    return {side: place for place, side in enumerate(order, 1)}


def describe(bracket: Bracket, source: Source) -> str:
    if source.node is None:
        return f"Seed {source.position + 1}"
    feeder = bracket.nodes[source.node]
    if len(feeder.sources) == 1:
        return describe(bracket, feeder.sources[0])
    if source.position and len(feeder.sources) > 2:
        return f"{ordinal(source.position + 1)} in {feeder.label}"
    return f"{'Loser' if source.position else 'Winner'} of {feeder.label}"


def sections(bracket: Bracket) -> tuple[Section, ...]:
    boxes = {box.key: box for box in _boxes(bracket)}
    layout: dict[str, dict[str, list[Box]]] = {}
    for key, node in bracket.nodes.items():
        layout.setdefault(node.section, {}).setdefault(node.column, []).append(boxes[key])
    return tuple(
        Section(name, tuple(Column(title, tuple(column)) for title, column in columns.items()))
        for name, columns in layout.items()
    )


def _boxes(bracket: Bracket) -> Iterator[Box]:
    widths: dict[str, int] = {}
    for key, node in bracket.nodes.items():
        outcome = bracket.outcomes[key]
        if outcome.table:
            slots = tuple(_drawn_slots(bracket, node, outcome.table.sides))
        elif outcome.exits is None:
            slots = tuple(
                Slot(side, describe(bracket, source), source.node)
                for source, side in zip(node.sources, outcome.due, strict=True)
                if side is not None or _may_send(bracket, source, widths)
            )
        else:
            slots = ()
        widths[key] = len(slots)
        yield Box(key, node.label, node.round, slots, drawn=outcome.table is not None)


def _may_send(bracket: Bracket, source: Source, widths: dict[str, int]) -> bool:
    if source.node is None or bracket.outcomes[source.node].exits is not None:
        return False
    width, advance = widths[source.node], bracket.nodes[source.node].advance
    through = min(advance, max(width - 1, 1), width)
    if source.position < advance:
        return source.position < through
    return source.position - advance < width - through


def _drawn_slots(bracket: Bracket, node: Node, sides: tuple[int, ...]) -> Iterator[Slot]:
    outcome = bracket.outcomes[node.key]
    places = places_at(bracket, node.key)
    through = (outcome.exits or ())[: node.advance]
    sent = dict(zip(outcome.due, node.sources, strict=True))
    for side, source in sent.items():
        if side is not None and side in sides:
            yield Slot(
                side, describe(bracket, source), source.node, places.get(side), side in through
            )
    for side in sides:
        if side not in sent:
            yield Slot(side, "Placed by the organizer", None, places.get(side), side in through)
