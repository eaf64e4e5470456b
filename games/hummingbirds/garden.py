"""What comes in the box: six colours of timer and token, and thirteen flowers."""

from typing import NamedTuple


class Colour(NamedTuple):
    name: str
    printed_ms: int
    timers: int
    points: int
    tokens: int


COLOURS = (
    Colour("purple", printed_ms=30_000, timers=4, points=1, tokens=20),
    Colour("blue", printed_ms=60_000, timers=2, points=5, tokens=15),
    Colour("pink", printed_ms=120_000, timers=2, points=10, tokens=10),
    Colour("yellow", printed_ms=180_000, timers=2, points=15, tokens=6),
    Colour("white", printed_ms=300_000, timers=2, points=20, tokens=4),
    Colour("red", printed_ms=600_000, timers=1, points=25, tokens=1),
)

FLOWERS = tuple(colour for colour in COLOURS for _ in range(colour.timers))
"""The colour of each flower. A flower is known by its index here."""

BIRDS_EACH = 2
