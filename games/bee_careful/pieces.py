"""What comes in the box: the lane, the die, the wheel and the cards.

The values of the enumerations are the names that views, actions and happenings use.
"""

from enum import StrEnum

HOUSE = 0
HIVE = 33
DIE_SIDES = 6

Lane = tuple[int, ...]
"""Where one player's bees are, the most advanced first."""


class Ground(StrEnum):
    GREEN = "G"
    BROWN = "B"
    DARK = "D"
    SHELTER = "-"
    """The house and the hive."""


GROUND = tuple(Ground(letter) for letter in "-" + "GBGDGBDG" * 4 + "-")
"""Indexed by space."""


class Twist(StrEnum):
    SWAP = "swap"
    PASS = "pass"
    RETREAT = "retreat"
    PENALTY = "penalty"
    BOOST = "boost"
    POLLINATION = "pollination"
    DOUBLE = "double"
    BLOCK = "block"


WHEEL = (
    Twist.SWAP,
    Twist.PASS,
    Twist.RETREAT,
    Twist.PENALTY,
    Twist.BOOST,
    Twist.POLLINATION,
    Twist.PASS,
    Twist.DOUBLE,
    Twist.BLOCK,
    Twist.POLLINATION,
)
"""Faces 1 to 10."""

BOOST_STEPS = 3
RETREAT_STEPS = 2


class Card(StrEnum):
    GENTRIFICATION = "gentrification"
    HEAT_WAVE = "heat_wave"
    RAINY_DAY = "rainy_day"
    PESTICIDES = "pesticides"
    TRAFFIC_JAM = "traffic_jam"
    CONSTRUCTION = "construction"
    NOISE = "noise"


DECK = tuple(Card) * 2


class Effect(StrEnum):
    """Waits on a player until it is used up."""

    SKIP = "skip"
    JAM = "jam"
    NOISE = "noise"


CARD_SETBACKS = {Card.GENTRIFICATION: 3, Card.CONSTRUCTION: 2}
CARD_EFFECTS = {
    Card.HEAT_WAVE: Effect.SKIP,
    Card.RAINY_DAY: Effect.SKIP,
    Card.TRAFFIC_JAM: Effect.JAM,
    Card.NOISE: Effect.NOISE,
}


def forward(space: int, steps: int) -> int:
    return min(space + steps, HIVE)


def back(space: int, steps: int) -> int:
    return max(space - steps, 1)


def steps_for(roll: int, jammed: bool) -> int:
    return max(roll // 2, 1) if jammed else roll


def on_track(lane: Lane) -> list[int]:
    """The spaces between house and hive that hold a bee, each once, the furthest first."""
    return [space for space in dict.fromkeys(lane) if HOUSE < space < HIVE]


def shifted(lane: Lane, origin: int, destination: int) -> Lane:
    bees = list(lane)
    bees[bees.index(origin)] = destination
    bees.sort(reverse=True)
    return tuple(bees)


def standing(lane: Lane) -> tuple[int, int]:
    """Bees in the hive, then total progress."""
    return lane.count(HIVE), sum(lane)
