"""A timer that is cheap to put back, as every move does with its match's deadline."""

import asyncio
from collections.abc import Callable


class Alarm:
    def __init__(self, ring: Callable[[], object]) -> None:
        self._ring = ring
        self._loop = asyncio.get_running_loop()
        self._due_s: float | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._timer_due_s = 0.0
        self._closed = False

    def set(self, after_ms: int | None) -> None:
        """Replaces the last setting. A timer that would come too early is left to find that out."""
        self._due_s = None if after_ms is None else self._loop.time() + after_ms / 1000
        if self._due_s is not None and (self._timer is None or self._due_s < self._timer_due_s):
            self._wind(self._due_s)

    def close(self) -> None:
        self._closed = True
        if self._timer:
            self._timer.cancel()

    def _wind(self, due_s: float) -> None:
        if self._timer:
            self._timer.cancel()
        if not self._closed:
            self._timer, self._timer_due_s = self._loop.call_at(due_s, self._expire), due_s

    def _expire(self) -> None:
        self._timer = None
        if self._due_s is None:
            return
        if self._due_s > self._timer_due_s:
            self._wind(self._due_s)
        else:
            self._due_s = None
            self._ring()
