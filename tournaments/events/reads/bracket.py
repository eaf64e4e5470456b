"""A bracket's shape, and who goes on in it, which is not always whom their places would send."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from tournaments.events.reads.stored import Onward, Shape
from tournaments.formats import facts
from tournaments.formats.contract import Box, Column, Section, Slot
from tournaments.formats.registry import format_of
from tournaments.formats.standings import STATUS_NOTES


class Bracket(Shape):
    """It is empty for a format without one."""

    sections: list[Section]
    """The format's own, without unused boxes. A closing section joins the end of the first."""
    absences: dict[int, str]
    """By entry: why they have no seat at a table that they were due at."""
    seeds: dict[int, int]
    round_in_play: int = 1

    @property
    def columns(self) -> list[Column]:
        return [column for section in self.sections for column in section.columns]

    @property
    def boxes(self) -> list[Box]:
        return [box for column in self.columns for box in column.boxes]


def bracket_of(stage: facts.Stage) -> Bracket:
    used = []
    for section in format_of(stage).bracket(stage):
        keys = (box.key for column in section.columns for box in column.boxes)
        order: dict[str | None, int] = {key: index for index, key in enumerate(keys)}
        columns = (
            replace(column, boxes=tuple(_with_the_missing(column.boxes, order)))
            for column in section.columns
        )
        used.append(replace(section, columns=tuple(one for one in columns if one.boxes)))
    if len(used) > 1:
        closing = used.pop()
        used[0] = replace(used[0], columns=tuple(_by_round(used[0].columns + closing.columns)))
    bracket = Bracket([section for section in used if section.columns], {}, {})
    if not bracket.sections:
        return bracket
    bracket.seeds = {entrant.id: entrant.seed for entrant in stage.entrants}
    missing = (slot.entrant for box in bracket.boxes for slot in box.missing)
    bracket.absences = {entry: _why_missing(stage, entry) for entry in missing if entry}
    live = {one.key for one in stage.tables if any(not match.result for match in one.matches)}
    unfinished = (box.round for box in bracket.boxes if box.key in live or is_to_come(box))
    bracket.round_in_play = min(unfinished, default=max(box.round for box in bracket.boxes))
    return bracket


def is_to_come(box: Box) -> bool:
    return not box.drawn and len(box.slots) > len(box.missing)


def round_of(column: Column) -> int:
    return column.boxes[0].round


def awaited(bracket: Bracket) -> set[int | None]:
    """Those who are due at a table that is not drawn yet, or would be if they came back."""
    tables = {box.key: box for box in bracket.boxes}
    due: set[int | None] = set()
    for slot in (slot for box in tables.values() if is_to_come(box) for slot in box.slots):
        due.add(slot.entrant)
        there = tables[slot.source].slots if slot.source in tables else ()
        for mover in (one for one in there if one.entrant == slot.entrant and one.moved_up):
            passed = (one for one in there if one.place and not one.advanced)
            due.update(one.entrant for one in passed if (one.place or 0) < (mover.place or 0))
    return due


def onward_of(stage: facts.Stage, bracket: Bracket) -> Mapping[int, dict[str, Onward]]:
    """By entry and table."""
    boxes = {box.key: box for box in bracket.boxes if box.drawn}
    onward: dict[int, dict[str, Onward]] = defaultdict(dict)
    for table in stage.tables:
        if box := boxes.get(table.key):
            slots = {slot.entrant: slot for slot in box.slots}
            remarks = {} if table.is_bye else _remarks(stage, table, slots)
            for side in table.sides:
                onward[side][table.key] = Onward(slots[side].advanced, remarks.get(side, ""))
    return onward


def _remarks(
    stage: facts.Stage, table: facts.Table, slots: Mapping[int | None, Slot]
) -> dict[int, str]:
    """By entry: a word for each side whose place does not tell whether they go on."""
    remarks, has_left = {}, False
    for side in table.sides:
        slot, is_gone = slots[side], stage.has_gone_after(table, side)
        if slot.advanced or not slot.place:
            continue
        if slot.place <= table.advance or (is_gone and stage.by_id[side].disqualified):
            remarks[side] = _why_missing(stage, side) if is_gone else "did not go on"
            has_left |= is_gone
    moved = (side for side in table.sides if slots[side].moved_up)
    return remarks | dict.fromkeys(moved, "moves up" if has_left else "went on")


def _why_missing(stage: facts.Stage, entry: int) -> str:
    return STATUS_NOTES[stage.by_id[entry].status].lower() or "not seated"


def _with_the_missing(boxes: Sequence[Box], order: Mapping[str | None, int]) -> Iterator[Box]:
    """Each gets a row among the `slots`, in the order of their tables so that no lines cross."""
    for box in boxes:
        if box.missing:
            rows = sorted(box.slots + box.missing, key=lambda slot: order.get(slot.source, -1))
            yield replace(box, slots=tuple(rows))
        elif box.slots:
            yield box


def _by_round(columns: Sequence[Column]) -> Iterator[Column]:
    """A third-place match goes under the final."""
    for number in dict.fromkeys(map(round_of, columns)):
        same = [column for column in columns if round_of(column) == number]
        yield replace(same[0], boxes=tuple(box for column in same for box in column.boxes))
