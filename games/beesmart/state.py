"""Everything that there is to know about a match of BeeSmart."""

from dataclasses import dataclass
from enum import StrEnum, auto

from games.beesmart.meadow import Meadow
from games.contract import Setup

TILES_STREAM = "tiles"
DIE_STREAM = "die"


class Phase(StrEnum):
    ROLLING = auto()
    PLACING = auto()
    COUNTING = auto()
    SWAPPING = auto()
    OVER = auto()


@dataclass(frozen=True, slots=True)
class Search:
    """A seat that has yet to choose a flower."""

    seat: int
    since_ms: int
    deadline_ms: int


@dataclass(frozen=True, slots=True)
class Claim:
    """A choice that an earlier one may still displace. Only its own seat knows of it."""

    search: Search
    tile: int
    made_ms: int
    """The arrival less the player's lag."""
    closes_ms: int

    @property
    def seat(self) -> int:
        return self.search.seat


@dataclass(frozen=True, slots=True)
class Spot:
    seat: int
    tile: int


@dataclass(frozen=True, slots=True)
class Award:
    seat: int
    tile: int
    matches: tuple[int, ...]
    """The tiles that were counted."""
    place: int
    pots: int


@dataclass(frozen=True, slots=True)
class Count:
    awards: tuple[Award, ...]
    best_matches: int
    best_tiles: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class State:
    setup: Setup
    meadow: Meadow
    playing: tuple[int, ...]
    pots: tuple[int, ...]
    """In seat order."""
    roller: int
    round: int = 1
    capped: bool = False
    phase: Phase = Phase.ROLLING
    since_ms: int = 0
    """When the phase began, or the current swapper's turn."""

    colour: str | None = None
    searches: tuple[Search, ...] = ()
    claims: tuple[Claim, ...] = ()
    bees: tuple[Spot, ...] = ()
    """The claims that have closed, in that order."""
    losses: tuple[Spot, ...] = ()
    """The races lost this round, each known to its loser alone."""
    count: Count | None = None
    swappers: tuple[int, ...] = ()
    """The seats that have yet to swap, in order."""

    def lost_by(self, seat: int | None) -> list[int]:
        return [loss.tile for loss in self.losses if loss.seat == seat]

    def clockwise_from(self, seat: int) -> tuple[int, ...]:
        """The seats still playing, from this one or else the next."""
        return tuple(sorted(self.playing, key=lambda other: (other < seat, other)))
