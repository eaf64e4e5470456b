"""A line in which requests or sockets wait, so that a web process works on a few at a time."""

import asyncio
from collections.abc import Awaitable, Callable

LONGEST_TURN_S = 2
"""Work that takes longer, such as waiting for a lock, goes on beside the next in line.

It is long enough for a line's worth of pages on a quarter of a core, or the line would not hold.
"""


class Turn:
    """One place in a line, whose semaphore counts the turns that may go on at once."""

    def __init__(self, line: asyncio.Semaphore) -> None:
        self._line = line
        self._overtime: asyncio.TimerHandle | None = None

    async def begin(self, departure: Callable[[], Awaitable[object]]) -> bool:
        """False if the client has left meanwhile, as one does that reloads its page."""
        leaving = asyncio.ensure_future(departure())
        try:
            await self._line.acquire()
            self._overtime = asyncio.get_running_loop().call_later(LONGEST_TURN_S, self.end)
            return not leaving.done()
        finally:
            leaving.cancel()

    def end(self) -> None:
        """Safe at any time, and more than once."""
        if self._overtime:
            self._overtime.cancel()
            self._overtime = None
            self._line.release()
