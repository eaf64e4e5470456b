"""How many messages one socket may send: a token bucket, which needs no timer and no store."""

from time import monotonic

BURST_S = 5
REFUSAL_COST = 5
"""A refused move has cost a query, and a sound program makes few."""


class Allowance:
    __slots__ = ("_a_second", "_counted_at_s", "_excess", "_left", "_most")

    def __init__(self, a_second: float) -> None:
        self._a_second = a_second
        self._most = self._left = a_second * BURST_S
        self._counted_at_s = monotonic()
        self._excess = 0

    @property
    def is_flooded(self) -> bool:
        """A whole burst more has been turned away since the bucket was last full."""
        return self._excess > self._most

    def take(self) -> bool:
        now_s = monotonic()
        self._left += (now_s - self._counted_at_s) * self._a_second
        self._counted_at_s = now_s
        if self._left >= self._most:
            self._left, self._excess = self._most, 0
        if self._left < 1:
            self._excess += 1
            return False
        self._left -= 1
        return True

    def note_refusal(self) -> None:
        self._left -= REFUSAL_COST - 1
