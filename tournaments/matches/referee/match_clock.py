"""Converts between real time and match time."""

import math

from msgspec import Struct


class MatchClock(Struct, frozen=True):
    """Showed `anchor_ms` at the real time `anchor_at`."""

    rate: float
    anchor_at: int
    anchor_ms: int = 0
    running: bool = True

    def read(self, at: int) -> int:
        if not self.running:
            return self.anchor_ms
        return self.anchor_ms + math.floor(max(0, at - self.anchor_at) * self.rate)

    def when(self, match_ms: int) -> int:
        """The first real time at which a running clock shows `match_ms`."""
        at = self.anchor_at + self.real(match_ms - self.anchor_ms)
        return at if self.read(at) >= match_ms else at + 1

    def real(self, span_ms: int) -> int:
        return math.ceil(span_ms / self.rate)
