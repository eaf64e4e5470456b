"""Chance that anyone can check once the seed is known.

Draw number `index` (from 0) of a named stream, over `sides` outcomes, is

    SHA-256("{seed}:{stream}:{index}") as a big-endian integer, modulo `sides`

Each seat and purpose has a stream of its own, so that no choice by one player shifts the dice of
another. Stored matches replay through this formula: it can never change.
"""

import hashlib
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

T = TypeVar("T")

_FRACTION_STEPS = 2**53


@dataclass(frozen=True, slots=True)
class Chance:
    """All the luck of one match."""

    seed: str = field(repr=False)

    @property
    def seed_hash(self) -> str:
        """Published at the start, which binds the server to the seed without showing it."""
        return hashlib.sha256(self.seed.encode()).hexdigest()

    def draw(self, stream: str, index: int, sides: int) -> int:
        """A number from 0 to `sides` - 1."""
        digest = hashlib.sha256(f"{self.seed}:{stream}:{index}".encode()).digest()
        return int.from_bytes(digest) % sides

    def stream(self, name: str) -> "Stream":
        """The draws of one stream in order, from the first."""
        return Stream(self, name)

    def derive(self, purpose: str) -> "Chance":
        """Independent chance from which this seed cannot be worked out."""
        return Chance(hashlib.sha256(f"{self.seed}/{purpose}".encode()).hexdigest())


class Stream:
    """A cursor over one stream. It is mutable, so it belongs in a local variable, not a state."""

    def __init__(self, chance: Chance, name: str) -> None:
        self._chance = chance
        self._name = name
        self._drawn = 0

    def below(self, sides: int) -> int:
        self._drawn += 1
        return self._chance.draw(self._name, self._drawn - 1, sides)

    def uniform(self, low: float = 0.0, high: float = 1.0) -> float:
        return low + (high - low) * self.below(_FRACTION_STEPS) / _FRACTION_STEPS

    def normal(self, mean: float = 0.0, deviation: float = 1.0) -> float:
        """For bots only: floating-point functions may differ between machines, rules may not."""
        radius = math.sqrt(-2 * math.log(1 - self.uniform()))
        return mean + deviation * radius * math.cos(math.tau * self.uniform())

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        """Each draw takes one of the items that are left, counted from 0 in their given order."""
        left = list(items)
        return [left.pop(self.below(len(left))) for _ in range(len(left))]
