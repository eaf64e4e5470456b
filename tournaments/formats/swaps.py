"""An organizer's changes to a draw that is yet to be published."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from tournaments.formats import reasons
from tournaments.formats.contract import Draw
from tournaments.formats.facts import Reason, Stage, Table
from tournaments.formats.history import History
from tournaments.formats.score_lines import Kind
from tournaments.formats.wording import mention


def with_swaps(stage: Stage, draw: Draw, swaps: Sequence[Sequence[int]]) -> Draw:
    """A table that has changed loses the reasons that no longer hold, and tells of its swaps."""
    seated = [list(table.sides) for table in draw.tables]
    told: list[list[Reason]] = [[] for _ in draw.tables]
    for first, second in swaps:
        other = {first: second, second: first}
        for sides, said in zip(seated, told, strict=True):
            if other.keys() & sides:
                sides[:] = [other.get(side, side) for side in sides]
                said.append(Reason(f"The organizer swapped {mention(first, second)}."))
    history = History(stage, is_closed=lambda _: True)
    tables = (
        table
        if tuple(sides) == table.sides
        else replace(table, sides=tuple(sides), reasons=(*said, *_reasons(history, table, sides)))
        for table, sides, said in zip(draw.tables, seated, told, strict=True)
    )
    return replace(draw, tables=tuple(tables))


def _reasons(history: History, drawn: Table, sides: Sequence[int]) -> Iterator[Reason]:
    if not drawn.is_bye and (barred := history.seats.breaches(sides)):
        text = (
            f"This gives {mention(*barred)} a seat that they have had too often, or twice running."
        )
        yield Reason(text, compromise=True)
    if set(sides) == set(drawn.sides):
        on_seats = reasons.on_seats(drawn.sides, history.seats)
        yield from (reason for reason in drawn.reasons if reason != on_seats)
        return
    for first, second in combinations(sides, 2):
        if second in history.met[first]:
            yield Reason(f"{mention(first, second)} have met before.", compromise=True)
    if drawn.is_bye and any(table.sides == tuple(sides) for table in history.stage.tables):
        yield Reason(f"{mention(*sides)} has had a bye before.", compromise=True)
    elif drawn.is_bye and any(line.kind is Kind.WALKOVER for line in history.lines()[sides[0]]):
        yield Reason(f"{mention(*sides)} has had a walkover before.", compromise=True)
