"""What a driver stores about a stage. Everything else is derived from these.

An entrant is an opaque integer and may be a team. Times are whole milliseconds of stage time,
which is 0 at the stage's start and stands still while the event is paused.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction
from functools import cached_property, wraps
from typing import Any, NamedTuple, TypeVar

from tournaments.formats.settings import Settings

T = TypeVar("T")


class Status(StrEnum):
    PRESENT = "present"
    AWAY = "away"
    """Paused, or failed to show. Not seated for now. Only someone who paused still qualifies."""
    WITHDRAWN = "withdrawn"
    """Not seated and does not qualify. Keeps results and rank, and may be brought back."""
    DISQUALIFIED = "disqualified"
    """As withdrawn, and ranks last."""


GONE = (Status.WITHDRAWN, Status.DISQUALIFIED)
"""Out of the event, unlike someone who is only away."""


@dataclass(frozen=True, slots=True)
class Entrant:
    id: int
    seed: int
    """Lower is stronger. Fixed once the stage has a table; a late entrant takes the next number."""
    status: Status = Status.PRESENT
    """As of now. It affects what is drawn next, never what was drawn."""
    penalty: Fraction = Fraction(0)
    """Points taken off in this stage."""
    excused: frozenset[int] = frozenset()
    """Swiss rounds that the organizer lets this entrant sit out for half a point."""
    ready_ms: int = 0
    """When they joined or last came back, from which an arena counts their wait."""
    qualified: bool = False
    """They came from an earlier stage, so they are known to have played in the event."""

    @property
    def present(self) -> bool:
        return self.status is Status.PRESENT

    @property
    def disqualified(self) -> bool:
        return self.status is Status.DISQUALIFIED

    @property
    def may_come(self) -> bool:
        return self.status not in GONE


@dataclass(frozen=True, slots=True)
class Result:
    """The latest revision of a match's result, one item a side, in the match's seat order."""

    places: tuple[int | None, ...] = ()
    """Lower is better and equals tie. None is a forfeit by a side that never played.

    A walkover is (1, None) and an abandoned match (None, None). Someone who resigned has a place.
    """
    scores: tuple[int, ...] = ()
    """The game's own scores, or empty if there are none."""
    void: bool = False
    """Struck out. It is played again, unless a later draw already rests on this table."""
    ended_ms: int = 0
    """When the match first ended; a correction keeps it. Only an arena reads it."""
    called: bool = True
    """False for a walkover given with nobody called to the table: its winner may not be here."""
    left: tuple[int, ...] = ()
    """The positions, from 0, of the sides that forfeited during play."""


@dataclass(frozen=True, slots=True)
class Match:
    sides: tuple[int, ...]
    """Entrants in seat order."""
    playoff: bool = False
    result: Result | None = None
    """None until it ends."""


@dataclass(frozen=True, slots=True)
class Reason:
    """One sentence of "why this table?". Show it through `wording.spell`."""

    text: str
    compromise: bool = False
    """The draw would have avoided this if it could."""


@dataclass(frozen=True, slots=True)
class Table:
    """A published table, or with one side a bye, which has no matches. Store every field."""

    key: str
    """Unique in the stage, at most 20 characters of letters, digits and hyphens."""
    round: int
    sides: tuple[int, ...]
    """Entrants in the first match's seat order. An organizer may swap them before publishing."""
    label: str = ""
    """Such as "Table 3", "Group B, table 1" or "Semi-final 2"."""
    advance: int = 0
    """How many sides go on from an elimination table; 0 where it is played for points."""
    reasons: tuple[Reason, ...] = ()
    matches: tuple[Match, ...] = ()
    """In the order in which they were opened, void ones included."""

    @property
    def is_bye(self) -> bool:
        return len(self.sides) == 1


class Extent(NamedTuple):
    rounds_drawn: int
    starters: int
    """How many were in the first round."""


@dataclass(frozen=True)
class Stage:
    settings: Settings
    entrants: tuple[Entrant, ...]
    """Everyone who was ever in the stage, those who left included."""
    tables: tuple[Table, ...] = ()
    """In the order in which they were drawn."""
    ended: bool = False
    """It has been closed, so whoever has not played by now never will. Only standings read it."""
    last_round: int | None = None
    """Where an organizer has added or dropped rounds. See `Format.most_rounds`."""
    extent: Extent | None = None
    """In place of all entrants and tables. It is enough for `admits` and a Swiss's length."""

    @cached_property
    def by_id(self) -> Mapping[int, Entrant]:
        return {entrant.id: entrant for entrant in self.entrants}

    @cached_property
    def seeded(self) -> tuple[Entrant, ...]:
        """The entrants, strongest first."""
        return tuple(sorted(self.entrants, key=lambda entrant: (entrant.seed, entrant.id)))

    @cached_property
    def rounds_drawn(self) -> int:
        if self.extent:
            return self.extent.rounds_drawn
        return max((table.round for table in self.tables), default=0)

    @cached_property
    def worked_out(self) -> dict[str, Any]:
        """For what is costly to derive. These facts never change, so it never goes stale."""
        return {}

    def as_ended(self) -> "Stage":
        return self if self.ended else replace(self, ended=True)

    def has_gone_after(self, table: Table, side: int) -> bool:
        """Whether one of a table's sides is not here now, and has no later table."""
        return not self.by_id[side].present and self._last_rounds.get(side, 0) <= table.round

    @cached_property
    def _last_rounds(self) -> Mapping[int, int]:
        in_order = sorted(self.tables, key=lambda table: table.round)
        return {side: table.round for table in in_order for side in table.sides}


def once_per_stage(derive: Callable[[Stage], T]) -> Callable[[Stage], T]:
    """Keeps what is costly to derive from a stage's facts, which never change."""
    name = f"{derive.__module__}.{derive.__name__}"

    @wraps(derive)
    def recall(stage: Stage) -> T:
        if name not in stage.worked_out:
            stage.worked_out[name] = derive(stage)
        value: T = stage.worked_out[name]
        return value

    return recall
