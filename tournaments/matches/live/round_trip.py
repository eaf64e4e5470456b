"""Measures a socket's round trip, which is all the lag that its player is credited with."""

import secrets
from time import perf_counter

FIRST_PINGS = 4


class RoundTrip:
    def __init__(self) -> None:
        self._lowest_ms: float | None = None
        self._answers = 0
        self._asked: tuple[int, float] | None = None

    @property
    def lowest_ms(self) -> float:
        return self._lowest_ms or 0

    def ask(self) -> int:
        """The number for the next ping."""
        self._asked = secrets.randbelow(2**31), perf_counter()
        return self._asked[0]

    def answer(self, number: object) -> bool:
        """Takes a pong. True if another ping should follow at once, to settle the figure early."""
        if self._asked is None or number != self._asked[0]:
            return False
        taken_ms = (perf_counter() - self._asked[1]) * 1000
        self._lowest_ms = min(taken_ms, self._lowest_ms or taken_ms)
        self._asked = None
        self._answers += 1
        return self._answers < FIRST_PINGS
