"""A bracket as people see it: sections of columns of boxes."""

from collections.abc import Iterator

from tournaments.formats.bracket import Bracket, Node, Source
from tournaments.formats.contract import Box, Column, Section, Slot
from tournaments.language import ordinal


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
        places = list(zip(node.sources, outcome.due, outcome.missing, strict=True))
        if outcome.table:
            slots = tuple(_drawn_slots(bracket, node, outcome.table.sides))
        elif outcome.exits is None:
            slots = tuple(
                _slot(bracket, source, side)
                for source, side, _ in places
                if side is not None or _may_send(bracket, source, widths)
            )
        else:
            slots = ()
        widths[key] = len(slots)
        missing = tuple(
            _slot(bracket, source, absent)
            for source, side, absent in places
            if side is None and absent is not None
        )
        yield Box(key, node.label, node.round, slots, outcome.table is not None, missing)


def _slot(bracket: Bracket, source: Source, side: int | None) -> Slot:
    return Slot(side, origin(bracket, source, side), source.node)


def origin(bracket: Bracket, source: Source, side: int | None) -> str:
    """As `describe`, but true also of someone whom the result did not send this way."""
    feeder = bracket.outcomes.get(source.node or "")
    if side is None or feeder is None or side in feeder.won[source.position : source.position + 1]:
        return describe(bracket, source)
    return f"From {bracket.nodes[source.node or ''].label}"


def _may_send(bracket: Bracket, source: Source, widths: dict[str, int]) -> bool:
    if source.node is None or bracket.outcomes[source.node].exits is not None:
        return False
    return source.position < widths[source.node]


def _drawn_slots(bracket: Bracket, node: Node, sides: tuple[int, ...]) -> Iterator[Slot]:
    outcome = bracket.outcomes[node.key]
    places = bracket.places_at(node.key)
    through = (outcome.exits or ())[: node.advance]
    sent = dict(zip(outcome.due, node.sources, strict=True))
    for side in sorted(sides, key=[*outcome.due, *sides].index):
        source = sent.get(side)
        yield Slot(
            side,
            origin(bracket, source, side) if source else "Placed by the organizer",
            source.node if source else None,
            places.get(side),
            advanced=side in through,
            moved_up=side in through and side not in outcome.won[: node.advance],
        )
