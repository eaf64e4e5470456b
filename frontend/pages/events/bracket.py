"""A bracket ready to draw: panels of columns of boxes, and the lines between them.

A drawing can begin at any round. Leaving out the earlier ones draws the later ones close together,
which is what keeps a large bracket readable on a small screen. A very tall one is drawn in parts.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from django.core.paginator import Paginator
from django.utils.safestring import SafeString

from frontend.pages.events import bracket_layout as layout
from frontend.pages.events.fragments import fragment
from frontend.pages.events.overview import Overview
from frontend.pages.events.tables import SideRow, TableCard, cards_of
from tournaments.events.models import Stage
from tournaments.events.reads.bracket import round_of
from tournaments.events.reads.cache import cached
from tournaments.events.reads.lineups import Lineup, read_lineups
from tournaments.events.reads.name_search import NameSearch
from tournaments.events.reads.tables import read_tables, tables_of
from tournaments.formats.contract import Box, Column, Slot

BOXES_AT_A_GLANCE = 8
BOXES_A_PART = 64


@dataclass(frozen=True, slots=True)
class DrawnSlot:
    slot: Slot
    side: SideRow | None
    seed: int | None
    missing: str = ""
    """Why they have no seat at a table that they were due at."""


@dataclass(slots=True)
class DrawnBox:
    box: Box
    title: str
    space_above: int
    is_conditional: bool
    slots: Sequence[DrawnSlot] = ()
    card: TableCard | None = None
    html: SafeString | None = None

    @property
    def is_bye(self) -> bool:
        return self.card is not None and len(self.card.entries) == 1

    @property
    def shows_places(self) -> bool:
        """At a table of two, bold type tells the places unless the wrong one goes on."""
        return len(self.slots) > 2 or any(one.side and one.side.onward for one in self.slots)


@dataclass(frozen=True, slots=True, eq=False)
class Gutter:
    """The lines into a column, each with the entrant who took it, once that is known."""

    height: int
    lines: list[tuple[str, int | None]]
    width: int = layout.GUTTER_PX


@dataclass(frozen=True, slots=True)
class DrawnColumn:
    name: str
    round: int
    gutters: list[Gutter]
    boxes: list[DrawnBox]


@dataclass(frozen=True, slots=True)
class Panel:
    name: str
    rounds: list[tuple[int, str]]
    """All of its columns, those left out included."""
    columns: list[DrawnColumn]


class BracketDrawing:
    """`asked` may name the round to begin `from`, a `page`, and whom to `follow`."""

    def __init__(self, page: Overview, stage: Stage, asked: Mapping[str, str]) -> None:
        self._view, self._stage, self._mine = page.view, stage, page.mine
        self._bracket = page.view.bracket(stage)
        columns, search = self._bracket.columns, NameSearch(asked.get("q", ""))
        self._furthest = {
            slot.entrant: (round_of(column), index / len(column.boxes))
            for column in sorted(columns, key=round_of)
            for index, box in enumerate(column.boxes)
            for slot in box.slots
            if slot.entrant
        }
        """By entry: the round that they have come to, and how far down its column they are."""
        self.round_in_play = self._bracket.round_in_play
        sought = (one for one in self._furthest if str(one) == asked.get("follow"))
        if search:
            sought = (one for one in search.entries_in(page.event) if one in self._furthest)
        self.followed = next(sought, 0)
        followed = self._furthest.get(self.followed)
        # Rounds that are over are left out for as long as they are too tall to take in.
        tall = (round_of(column) for column in columns if len(column.boxes) > BOXES_AT_A_GLANCE)
        usual = min(max(tall, default=0) + 1, self.round_in_play)
        # `from` holds a stage and a round, so that it lapses when the next stage begins.
        named = (n for n in map(round_of, columns) if asked.get("from") == f"{stage.number}-{n}")
        self.first_round = next(named, min(usual, followed[0]) if followed else usual)
        heights = (len(one.boxes) for one in columns if round_of(one) >= self.first_round)
        parts = Paginator(range(max(heights, default=0)), BOXES_A_PART)
        _, depth = followed or self._furthest.get(page.mine.id if page.mine else 0, (0, 0))
        self.part = parts.get_page(asked.get("page") or int(depth * parts.num_pages) + 1)

    @property
    def has_me(self) -> bool:
        return self._mine is not None and self._mine.id in self._furthest

    @cached_property
    def panels(self) -> list[Panel]:
        panels = []
        for section in self._bracket.sections:
            shown = [one for one in section.columns if round_of(one) >= self.first_round]
            columns = _draw(
                [self._part_of(one) for one in shown or section.columns[-1:]], self._bracket.boxes
            )
            rounds = [(round_of(column), column.name) for column in section.columns]
            panels.append(Panel(section.name, rounds, list(columns)))
        boxes = [box for panel in panels for column in panel.columns for box in column.boxes]
        key = ("bracket", self._stage.number, self.first_round, self.part.number)
        html, self.field = cached(self._view.version, key, lambda: self._render(boxes, None))
        if (mine := self._mine) and self.has_me:
            own = [one for one in boxes if any(slot.entrant == mine.id for slot in one.box.slots)]
            html |= self._render(own, mine)[0]
            self.field.setdefault(mine.id, mine.name)
        for box in boxes:
            box.html = html.get(box.box.key)
        return panels

    def _part_of(self, column: Column) -> Column:
        """The same share of each column, so that it has the tables that its first lead to."""
        size, parts = len(column.boxes), self.part.paginator.num_pages
        start, end = (self.part.number - 1) * size // parts, -(-self.part.number * size // parts)
        is_final = column.boxes[0].label == column.name
        return column if is_final else replace(column, boxes=column.boxes[start:end])

    def _render(
        self, boxes: Sequence[DrawnBox], mine: Lineup | None
    ) -> tuple[dict[str, SafeString], dict[int, str]]:
        """Each box by its key, and the names of those who are in them, in order."""
        view, stage = self._view, self._stage
        drawn = tables_of(stage).filter(key__in=[one.box.key for one in boxes if one.box.drawn])
        tables = read_tables(view, stage, list(drawn.values_list("pk", flat=True)))
        cards = {card.table.key: card for card in cards_of(tables)}
        entries = {slot.entrant for one in boxes for slot in one.box.slots if slot.entrant}
        teams = read_lineups(view.event, entries)
        for one in boxes:
            one.card = cards.get(one.box.key)
            one.slots = list(self._slots(one.box, one.card, teams))
        by_name = sorted(teams.values(), key=lambda team: team.name.casefold())
        html = {one.box.key: fragment("box", one, mine) for one in boxes}
        return html, {team.id: team.name for team in by_name}

    def _slots(
        self, box: Box, card: TableCard | None, teams: Mapping[int, Lineup]
    ) -> Iterator[DrawnSlot]:
        sides = {side.team.id: side for side in card.sides} if card else {}
        for slot in box.slots:
            if (entry := slot.entrant) and entry in teams:
                missing = self._bracket.absences[entry] if slot in box.missing else ""
                side = sides.get(entry) or SideRow(teams[entry])
                yield DrawnSlot(slot, side, self._bracket.seeds[entry], missing)
            else:
                yield DrawnSlot(slot, None, None)


def _draw(columns: Sequence[Column], every: Sequence[Box]) -> Iterator[DrawnColumn]:
    led = [[box for box in column.boxes if not _is_aside(box, column)] for column in columns]
    tops = layout.arrange(led)
    for index, column in enumerate(columns):
        drawn, bottom = [], 0
        for box in column.boxes:
            top = tops.get(box.key, bottom + 3 * layout.SPACE_PX)
            title = box.label.removeprefix(f"{column.name}, ").capitalize()
            drawn.append(DrawnBox(box, title, top - bottom, _may_be_needless(box, every)))
            bottom = top + layout.height_of(box)
        gutters = [_gutter(led[index - 1], led[index], tops)] if index else []
        yield DrawnColumn(column.name, round_of(column), gutters, drawn)


def _is_aside(box: Box, column: Column) -> bool:
    """It shares a final's column, and no line leads to it."""
    return box is not column.boxes[0] and column.boxes[0].label == column.name


def _may_be_needless(box: Box, every: Sequence[Box]) -> bool:
    """Whether it would seat a whole earlier table again, as a grand-final reset does."""
    source, *others = {slot.source for slot in box.slots}
    if others or len(box.slots) == 1 or any(slot.entrant for slot in box.slots):
        return False
    return any(one.key == source and len(one.slots) == len(box.slots) for one in every)


def _gutter(before: Sequence[Box], after: Sequence[Box], tops: Mapping[str, int]) -> Gutter:
    feeders = {box.key: box for box in before}
    ends = []
    for box in after:
        for index, slot in enumerate(box.slots):
            if feeder := feeders.get(slot.source or ""):
                seated = [one.entrant for one in feeder.slots]
                row = (
                    seated.index(slot.entrant) if slot.entrant and slot.entrant in seated else None
                )
                start = tops[feeder.key] + layout.middle_of(feeder, row)
                ends.append((feeder.key, start, tops[box.key] + layout.middle_of(box, index), slot))
    # One table that sends on several, or one that gathers from more than two, needs curves.
    may_cross = len({key for key, *_ in ends}) < len(ends) or len(ends) > 2 * len(after)
    lines = [
        (layout.line(start, end, may_cross=may_cross), slot.entrant) for _, start, end, slot in ends
    ]
    height = max((max(start, end) for _, start, end, _ in ends), default=0) + layout.SPACE_PX
    return Gutter(height, lines)
