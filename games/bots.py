"""What a house bot is: a pure function of what a person in its seat could perceive."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from games.chance import Chance

LEVELS = ("random", "easy", "medium", "hard")
WORST_DAY = 2


@dataclass(frozen=True, slots=True)
class Memory:
    """Something that the seat was told, and when."""

    at_ms: int
    facts: dict[str, Any]


@dataclass(frozen=True, slots=True)
class Perception:
    seat: int
    turn: str
    view: dict[str, Any]
    legal: list[dict[str, Any]]
    since_ms: int
    deadline_ms: int
    memories: Sequence[Memory]


@dataclass(frozen=True, slots=True)
class Choice:
    action: dict[str, Any]
    delay_ms: int
    """Counted from `Perception.since_ms`."""


Bot = Callable[[Perception, Chance], Choice]
"""A bot is asked afresh whenever the match changes, and again once its delay is over.

Its chance is its own and lasts the match. Drawing from a stream named after the turn makes it
give the same answer each time.
"""


def chance_for_bot(match_chance: Chance, seat: int) -> Chance:
    return match_chance.derive(f"bot/{seat}")


def sloppiness(chance: Chance) -> float:
    """A factor around 1 on a bot's mistakes that lasts the match: it has good days and bad.

    Without it, a small edge repeated over many decisions would win nearly every match.
    """
    return math.pow(WORST_DAY, chance.stream("form").uniform(-1, 1))
