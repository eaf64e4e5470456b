"""The shapes in which an event's view is stored. People are in it only as their entries' ids."""

from datetime import datetime
from fractions import Fraction
from functools import lru_cache
from typing import Any, TypeVar

import msgspec

from tournaments.formats.contract import Standing, Tier, Working
from tournaments.formats.figures import Written

LAYOUT = 1
"""Raise it when these shapes or the rules for ranking change. Each view is then made afresh."""
EXPORTED_DECIMALS = 4

T = TypeVar("T")


class Shape(msgspec.Struct, array_like=True, gc=False):
    pass


class Onward(Shape):
    """Whether someone goes on from a bracket's table, which their place does not always tell."""

    advanced: bool
    remark: str


class Playing(Shape):
    table: str
    round: int
    sides: tuple[int, ...]


class Overall(Shape):
    """An entry's rank in the whole event, so far or at its end."""

    rank: int | None
    """None if the event keeps an earlier release's ranks, and gave them none."""
    tier: Tier
    before: tuple[int, int] | None
    """If they missed their last stage: the number of the one before, and their rank in it."""


class Placement(Shape):
    standing: Standing
    seed: int
    position: int
    """In its group, from 1. Unlike a rank it is never shared, so a crosstable can refer to it."""
    is_ranked: bool
    """False until a table of its group has a result, when a rank would say nothing."""
    qualifies: bool
    is_last_in: bool
    """The cut runs below this row."""
    is_cut_by_seed: bool
    is_passed_over: bool
    """Someone below them in their group sits in the next stage, and they do not."""
    is_present: bool
    is_still_in: bool
    """There may be another table for them in this stage."""
    shown: Written
    exported: Written
    comparisons: tuple[Working, ...]
    onward: dict[str, Onward]
    """By table."""
    playing: Playing | None
    overall: Overall | None = None
    """Only in their last stage."""


class DrawnRound(Shape):
    id: int
    number: int
    name: str
    drawn_at: datetime
    tables: int


class StageProgress(Shape):
    groups: list[tuple[str, int]]
    """Each with its size, in order. A stage without groups has one, with no name."""
    planned_rounds: int | None
    rounds_drawn: int
    rounds: list[DrawnRound]
    """Empty if its format has none."""
    tables: int
    is_knockout: bool
    """Whether its latest table sends anyone on."""
    most_played: int
    """By any one entrant, the table that is on included."""
    live: list[int]
    """The tables whose match is on: the newest first, in a format without rounds."""
    waiting: int
    """Those of `live` at which play has not begun."""
    played_rounds: int
    """Those with more than byes."""
    takes_more_rounds: bool
    is_final_table: bool = False
    """Its standings, as they are shown, are those of the whole event."""

    @property
    def entrants(self) -> int:
        return sum(size for _, size in self.groups)


class Summary(Shape):
    milestones: list[Any]
    entrants: int
    waitlist: int
    stages: list[StageProgress]
    missed_at: dict[int, datetime]
    """By entry, for those who are away because they missed a table."""
    keeps_other_ranks: bool
    """The event was ranked by earlier rules, and today's would rank it otherwise."""
    finishers: int
    """How many have a final rank."""


def encode(value: object) -> bytes:
    return msgspec.msgpack.encode(value, enc_hook=Fraction.as_integer_ratio)


def decode(stored: bytes | memoryview, shape: type[T]) -> T:
    return msgspec.msgpack.decode(stored, type=shape, dec_hook=lambda _, ratio: _fraction(*ratio))


_fraction = lru_cache(maxsize=4096)(Fraction)
