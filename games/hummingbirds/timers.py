"""The sand timers, which run on match time in `classic` and on garden time in `open-clock`."""

from dataclasses import dataclass

from games.chance import Chance
from games.hummingbirds.garden import FLOWERS, Colour

TICK_MS = 3_000
"""How far each turn moves garden time on."""
HEAD_START_STREAM = "head-start"


@dataclass(frozen=True, slots=True)
class Timer:
    flipped_ms: int
    duration_ms: int
    flips: int = 0
    """How often it has been turned over since the start, which indexes its stream of chance."""

    def left_ms(self, clock_ms: int) -> int:
        """Negative once it has run out and is waiting."""
        return self.flipped_ms + self.duration_ms - clock_ms

    def quarters_left(self, clock_ms: int) -> int:
        """What a glance at a running timer tells: the sand left, rounded up to a quarter."""
        return -(-4 * self.left_ms(clock_ms) // self.duration_ms)


def printed_timer(flower: int, clock_ms: int, flips: int = 0) -> Timer:
    return Timer(clock_ms, FLOWERS[flower].printed_ms, flips)


def drawn_timer(chance: Chance, flower: int, clock_ms: int, flips: int = 0) -> Timer:
    possible = durations_ms(FLOWERS[flower])
    duration_ms = possible[chance.draw(duration_stream(flower), flips, len(possible))]
    return Timer(clock_ms, duration_ms, flips)


def timer_with_head_start(chance: Chance, flower: int) -> Timer:
    possible = head_starts_ms(FLOWERS[flower])
    head_start_ms = possible[chance.draw(HEAD_START_STREAM, flower, len(possible))]
    return drawn_timer(chance, flower, -head_start_ms)


def durations_ms(colour: Colour) -> range:
    """From 70% to 130% of the printed time."""
    return range(colour.printed_ms * 7 // 10, colour.printed_ms * 13 // 10 + 1)


def head_starts_ms(colour: Colour) -> range:
    """Whole seconds, up to half of the printed time."""
    return range(0, colour.printed_ms // 2 + 1, 1_000)


def duration_stream(flower: int) -> str:
    return f"duration/{flower}"
