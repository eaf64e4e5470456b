"""Where a bracket's boxes go, in pixels. css/bracket.css gives its parts the same sizes."""

from collections.abc import Mapping, Sequence
from statistics import fmean

from tournaments.formats.contract import Box

HEAD_PX = 28
SLOT_PX = 30
SPACE_PX = 14
GUTTER_PX = 40
_BEND_PX = 8


def height_of(box: Box) -> int:
    return _head_of(box) + SLOT_PX * len(box.slots)


def middle_of(box: Box, slot: int | None = None) -> int:
    """From the top of a box to the middle of one slot, or of them all."""
    return _head_of(box) + SLOT_PX * (len(box.slots) if slot is None else 2 * slot + 1) // 2


def _head_of(box: Box) -> int:
    """A bye is one bare row."""
    return HEAD_PX if len(box.slots) > 1 else 0


def arrange(columns: Sequence[Sequence[Box]]) -> dict[str, int]:
    """Each box's top. The tallest column is packed, and the others line up outwards from it."""
    tops: dict[str, int] = {}
    heights = [sum(height_of(box) + SPACE_PX for box in column) for column in columns]
    tallest = heights.index(max(heights))
    order = [(index, index - 1) for index in range(tallest + 1, len(columns))]
    order += [(index, index + 1) for index in reversed(range(tallest))]
    tops |= _stack(columns[tallest], {})
    for index, beside in order:
        wanted = {}
        for box, joined in _joins(columns[index], columns[beside]):
            middle = fmean(tops[other.key] + middle_of(other) for other in joined)
            wanted[box.key] = middle - middle_of(box)
        tops |= _stack(columns[index], wanted)
    return tops


def _joins(column: Sequence[Box], beside: Sequence[Box]) -> list[tuple[Box, list[Box]]]:
    """The boxes of a column that feed, or are fed by, boxes beside it."""
    boxes = {box.key: box for box in (*column, *beside)}
    joined: dict[str, list[Box]] = {key: [] for key in boxes}
    for box in boxes.values():
        for slot in box.slots:
            if slot.source in boxes:
                joined[box.key].append(boxes[slot.source])
                joined[slot.source].append(box)
    return [(box, joined[box.key]) for box in column if joined[box.key]]


def _stack(column: Sequence[Box], wanted: Mapping[str, float]) -> dict[str, int]:
    """Keeps the order. Boxes that would overlap move as one block, by the mean of their wishes."""
    packed, bottom = [], 0
    for box in column:
        packed.append(bottom)
        bottom += height_of(box) + SPACE_PX
    blocks: list[list[float]] = []
    for box, top in zip(column, packed, strict=True):
        follows = fmean(blocks[-1]) if blocks else 0
        blocks.append([wanted[box.key] - top if box.key in wanted else follows])
        while len(blocks) > 1 and fmean(blocks[-2]) > fmean(blocks[-1]):
            blocks[-2:] = [blocks[-2] + blocks[-1]]
    shifts = [max(0, round(fmean(block))) for block in blocks for _ in block]
    return {box.key: top + shift for box, top, shift in zip(column, packed, shifts, strict=True)}


def line(start_y: int, end_y: int, *, may_cross: bool) -> str:
    """An SVG path across a gutter. Right angles are tidier, but hard to follow if they cross."""
    half, drop = GUTTER_PX // 2, end_y - start_y
    if may_cross or abs(drop) < 2 * _BEND_PX:
        return f"M0 {start_y}c{half} 0 {half} {drop} {GUTTER_PX} {drop}"
    bend = _BEND_PX if drop > 0 else -_BEND_PX
    return (
        f"M0 {start_y}h{half - _BEND_PX}q{_BEND_PX} 0 {_BEND_PX} {bend}"
        f"V{end_y - bend}q0 {bend} {_BEND_PX} {bend}H{GUTTER_PX}"
    )
