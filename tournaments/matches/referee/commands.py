"""Everything that can be asked of a match."""

from dataclasses import dataclass

from games.contract import Action
from tournaments.matches.referee.outcome import Outcome
from tournaments.matches.referee.state import Occupant


@dataclass(frozen=True, slots=True)
class Open:
    occupants: tuple[Occupant | None, ...]


@dataclass(frozen=True, slots=True)
class Join:
    occupant: Occupant


@dataclass(frozen=True, slots=True)
class Fill:
    """Gives bots the seats of a casual table that are open, or whose player has not come."""

    bots: tuple[Occupant, ...]


@dataclass(frozen=True, slots=True)
class HandOver:
    """The same person goes on as another player, such as from another phone."""

    player: int
    successor: int


@dataclass(frozen=True, slots=True)
class Arrive:
    player: int


@dataclass(frozen=True, slots=True)
class Depart:
    """The player's socket has closed."""

    player: int


@dataclass(frozen=True, slots=True)
class Act:
    """A player's `act` message."""

    player: int
    id: str
    turn: str | None
    action: Action
    arrived_at: int
    round_trip_ms: float = 0


@dataclass(frozen=True, slots=True)
class BotAct:
    seat: int
    turn: str
    action: Action | None
    """None asks for the default move."""


@dataclass(frozen=True, slots=True)
class Tick:
    """Does whatever the passing of time has made due."""

    connected: frozenset[int] = frozenset()
    seen_at: int = 0
    """When any seat was last connected."""


@dataclass(frozen=True, slots=True)
class Hold:
    """An organizer's pause, or its end."""

    held: bool


@dataclass(frozen=True, slots=True)
class Extend:
    """Puts off the no-show limit of a table that is still waiting."""

    by_ms: int


@dataclass(frozen=True, slots=True)
class Cap:
    pass


@dataclass(frozen=True, slots=True)
class Remove:
    player: int
    by: int | None = None
    """Whoever of an event's staff decided it."""


@dataclass(frozen=True, slots=True)
class Rule:
    """A new revision of the result, which also ends a match that is still on."""

    outcome: Outcome
    replaces: int
    """The revision that the ruler saw, so that two at once do not overwrite each other."""


Command = (
    Open
    | Join
    | Fill
    | HandOver
    | Arrive
    | Depart
    | Act
    | BotAct
    | Tick
    | Hold
    | Extend
    | Cap
    | Remove
    | Rule
)
