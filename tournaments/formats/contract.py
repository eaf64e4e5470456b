"""What a format answers, and all that a driver knows about one.

A driver stores the `facts`, builds a `Stage` from them and repeats, until nothing changes:

    step = format_of(stage).step(stage, now_ms)
    step.openings   create each match at its table
    step.draw       publish its tables, after the break if it `follows_break`
    step.over       close the stage; `plan.qualifiers` are the next one's entrants
    step.waits      show them, and ask again on any new fact or at `step.wake_ms`

Asking changes nothing and the same facts give the same answer. A driver that waits out a break
should therefore drop the draw and ask again afterwards, to take in who has left or come back.
A driver marks a side that forfeits `Status.AWAY` until they say that they are here.

Where a format `has_rounds`, a result changes nothing while other tables are still playing unless
its own table needs another match. `verdict.is_decided` tells that from the one table alone.

Every sentence may mention entrants as "{12}"; `wording.spell` puts the names in.
`plan` checks settings and joins stages, and `rehearsal` is a whole driver, in memory.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum
from fractions import Fraction
from typing import Any, ClassVar

from tournaments.formats.facts import Result, Stage, Table
from tournaments.formats.score_lines import ScoreLine
from tournaments.formats.settings import Settings

POINTS = "points"
"""Its key, where points stand beside the tie-breaks."""


@dataclass(frozen=True, slots=True)
class Draw:
    """Tables and byes to publish together. They have no matches yet: the next step opens those."""

    round: int
    """From 1. After a correction it may be a round that already has other tables."""
    name: str
    tables: tuple[Table, ...]
    follows_break: bool
    """False for the first round, for byes alone, and always in an arena."""


@dataclass(frozen=True, slots=True)
class Opening:
    """A match to add to a published table: its first, the next of a series, or a play-off."""

    table: str
    number: int
    """Its position in `Table.matches`, from 1, which makes storing it twice detectable."""
    sides: tuple[int, ...]
    playoff: bool = False
    absent: frozenset[int] = frozenset()
    """Sides known not to be coming. They forfeit, and nobody should wait for them."""

    @property
    def walkover(self) -> Result | None:
        """The result to record at once if too few are left to play."""
        if len(self.sides) - len(self.absent) > 1:
            return None
        places = tuple(None if side in self.absent else 1 for side in self.sides)
        return Result(places, called=False)


@dataclass(frozen=True, slots=True)
class Wait:
    code: str
    """"tables" for play to end, "opponents" for an arena to seat someone, or "entrants"."""
    message: str
    tables: tuple[str, ...] = ()
    entrants: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Step:
    openings: tuple[Opening, ...] = ()
    draw: Draw | None = None
    waits: tuple[Wait, ...] = ()
    wake_ms: int | None = None
    """The stage time at which the answer changes even if no fact does."""
    over: bool = False
    unless_they_return: bool = False
    """It is over only for want of those who are away, so a driver first gives them a break."""


class Tier(IntEnum):
    """It ranks before any points, lowest first. Only `PLAYED` qualifies or wins anything."""

    PLAYED = 1
    STRUCK_OUT = 2
    """Left a round robin early, so that their results do not count."""
    NEVER_PLAYED = 3
    DISQUALIFIED = 4

    @property
    def key(self) -> str:
        """As the API and exports spell it, such as "never-played"."""
        return self.name.lower().replace("_", "-")


@dataclass(frozen=True, slots=True)
class Standing:
    entrant: int
    rank: int
    """In the whole stage. Those whom nothing separates share it, as 1, 1, 3, listed by seed."""
    points: Fraction
    lines: tuple[ScoreLine, ...]
    tiebreaks: tuple[tuple[str, Fraction], ...] = ()
    """Values by key of `settings.TIEBREAKS`, in the organizer's order."""
    group: str = ""
    group_rank: int | None = None
    note: str = ""
    """Such as "Out in the semi-finals", "On a streak" or "Disqualified"."""
    tier: Tier = Tier.PLAYED
    per_table: tuple[tuple[str, Fraction], ...] = ()
    """In a stage with groups, the `figures` by which those of one `group_rank` are ranked."""

    @property
    def figures(self) -> tuple[tuple[str, Fraction], ...]:
        """All that ranks it in its group and tier, in order."""
        return ((POINTS, self.points), *self.tiebreaks)


@dataclass(frozen=True, slots=True)
class Working:
    """One figure of "why this rank?", and the arithmetic that gives it."""

    label: str
    value: Fraction
    steps: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Slot:
    entrant: int | None
    label: str
    """Where its entrant comes from, such as "Seed 3" or "Winner of Semi-final 1"."""
    source: str | None = None
    """The key of the box that feeds it, which may be in another section."""
    place: int | None = None
    """As the table's result gives it, whoever went on."""
    advanced: bool = False
    """They go on from this table, or have gone on. From a last table, they won it."""
    moved_up: bool = False
    """They go on in someone else's place: the result alone would not have sent them."""


@dataclass(frozen=True, slots=True)
class Box:
    key: str
    """The key that its table has, or will have once drawn."""
    label: str
    round: int
    slots: tuple[Slot, ...]
    """Only those that are filled or may yet be, so a bye has one and an unused box none."""
    drawn: bool
    missing: tuple[Slot, ...] = ()
    """Those who were due here and have no seat, where nobody has taken their place."""


@dataclass(frozen=True, slots=True)
class Column:
    name: str
    boxes: tuple[Box, ...]
    """From top to bottom, so that lines to the next column cross as little as they can."""


@dataclass(frozen=True, slots=True)
class Section:
    name: str
    columns: tuple[Column, ...]


class Format(ABC):
    """A way to run one stage. It copes with any number of entrants, whoever leaves."""

    key: ClassVar[str]
    name: ClassVar[str]
    blurb: ClassVar[str]
    fields: ClassVar[tuple[str, ...]]
    """The keys of `settings.FIELDS` that apply."""
    defaults: ClassVar[Mapping[str, Any]] = {}
    """Where it differs from the defaults of `Settings`."""
    has_rounds: ClassVar[bool] = True
    """False if tables are seated continuously, so that round numbers mean nothing to players."""
    has_fixed_opponents: ClassVar[bool] = False
    """Whether tie-breaks count a forfeit as played, and a bye not at all."""
    may_excuse: ClassVar[bool] = False
    """Whether it heeds `Entrant.excused`."""

    def check(self, settings: Settings, entrants: int | None) -> None:
        """Raises `ImpossibleSettings` for values that are each in range but do not go together."""
        return

    def cautions(self, settings: Settings, entrants: int) -> tuple[str, ...]:
        """What an organizer may not expect from settings that do work."""
        return ()

    def takes(self, settings: Settings, entrants: int) -> bool:
        """Whether it can still be what its settings promise, with this many."""
        return True

    def seats(self, settings: Settings, entrants: int) -> int:
        """About how many it draws, at all tables of all rounds. 0 if the clock decides."""
        return 0

    @abstractmethod
    def planned_rounds(self, stage: Stage) -> int | None:
        """The most rounds that it will take, or None if the clock decides."""

    def most_rounds(self, stage: Stage) -> int:
        """The highest `Stage.last_round` that it can be given. 0 if it heeds none."""
        return 0

    def duration_ms(self, settings: Settings) -> int | None:
        """The stage time after which nobody is seated, if there is one."""
        return None

    def admits(self, stage: Stage, now_ms: int) -> bool:
        """Whether an entrant may still be added."""
        return not stage.rounds_drawn

    def may_reseat(self, stage: Stage) -> bool:
        """Whether the next draw's entrants may be swapped between its tables."""
        return False

    @abstractmethod
    def step(self, stage: Stage, now_ms: int) -> Step:
        """What should happen now."""

    @abstractmethod
    def standings(self, stage: Stage) -> tuple[Standing, ...]:
        """Every entrant, best first, by the tables that have ended."""

    @abstractmethod
    def comparisons(self, stage: Stage) -> Mapping[int, tuple[Working, ...]]:
        """By entrant, the workings that rest on the whole field. The last is that of the rank.

        `explaining.explain` adds those that an entrant's and their opponents' lines give.
        """

    def bracket(self, stage: Stage) -> tuple[Section, ...]:
        """The shape to draw, undrawn slots included. Empty for a format without a bracket."""
        return ()

    def boxes(self, stage: Stage) -> list[Box]:
        """Every table of its `bracket`, drawn or not."""
        columns = (column for section in self.bracket(stage) for column in section.columns)
        return [box for column in columns for box in column.boxes]

    def outdated(self, before: Stage, after: Stage) -> tuple[str, ...]:
        """The published tables that a change of facts has left with the wrong entrants.

        It may be a result, a status or the field. Someone who leaves after their table was drawn
        outdates nothing: they forfeit there. Someone who is back outdates what was drawn, or left
        undrawn, for want of them.

        To replay them, leave them all out of the facts, and `step` draws them afresh under the
        same keys. To let them stand, do nothing: whoever sits there is the one who advanced.
        Only brackets have any. Elsewhere a round stays as it was paired.
        """
        return ()
