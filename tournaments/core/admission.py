"""Requests and sockets wait to be admitted, so that a web process works on a few at a time."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager

LONGEST_TURN_S = 2
"""Work that takes longer, such as waiting for a lock, goes on beside the next in line.

It is long enough for a few pages at once on a quarter of a core, or the limit would not hold.
"""


@asynccontextmanager
async def admitted(limit: asyncio.Semaphore) -> AsyncIterator[None]:
    """Like `async with limit`, but a block that is stuck gives its place to the next."""
    with ExitStack() as place:
        await limit.acquire()
        place.callback(limit.release)
        place.callback(asyncio.get_running_loop().call_later(LONGEST_TURN_S, place.close).cancel)
        yield
