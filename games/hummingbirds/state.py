"""Everything that is true of a match of Hummingbirds at one moment."""

from dataclasses import dataclass
from enum import StrEnum

from games.contract import Setup
from games.hummingbirds.garden import BIRDS_EACH, Colour
from games.hummingbirds.timers import TICK_MS, Timer

CLASSIC = "classic"
OPEN_CLOCK = "open-clock"


class Ending(StrEnum):
    LAST_TOKEN = "last_token"
    TIME_LIMIT = "time_limit"
    TURN_LIMIT = "turn_limit"
    LAST_LAP = "last_lap"


@dataclass(frozen=True, slots=True)
class Check:
    seat: int
    flower: int
    late_ms: int
    """How long the timer had been waiting; negative if it was still running."""


@dataclass(frozen=True, slots=True)
class State:
    setup: Setup
    playing: tuple[int, ...]
    timers: tuple[Timer, ...]
    """By flower. Secret, except for the flip times of `open-clock`."""
    birds: tuple[int | None, ...]
    """By flower: the seat whose bird is on it."""
    tokens: tuple[tuple[Colour, ...], ...]
    """By seat, lowest first. A leaver's stay here, and so out of the supply."""
    mover: int | None = None
    """None during the start countdown and after the end."""
    since_ms: int = 0
    turns_played: int = 0
    opened_ms: int = 0
    """When all the timers were first flipped. Secret."""
    last_check: Check | None = None
    """Secret: it is kept for the replay."""
    last_lap: bool = False
    ending: Ending | None = None

    @property
    def open_clock(self) -> bool:
        return self.setup.options["variant"] == OPEN_CLOCK

    def clock_ms(self, now_ms: int) -> int:
        """The time that the sand runs on."""
        return self.turns_played * TICK_MS if self.open_clock else now_ms

    def supply(self, colour: Colour) -> int:
        return colour.tokens - sum(held.count(colour) for held in self.tokens)

    def score(self, seat: int) -> int:
        return sum(token.points for token in self.tokens[seat - 1])

    def birds_in_hand(self, seat: int) -> int:
        return BIRDS_EACH - self.birds.count(seat) if seat in self.playing else 0
