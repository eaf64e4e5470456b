"""Lets a few requests into Django at a time, in the order in which they came.

Django starts a thread for each request. When a round calls a thousand browsers to their tables, so
many threads starve the event loop, and most give up waiting for a connection to the database.
"""

import asyncio
from collections.abc import Container
from typing import Any

from frontend.body_limit import Application, Message, Receive, Send

AT_ONCE = 4
LONGEST_TURN_S = 1
"""A request that takes longer, such as one waiting for a lock, goes on beside the next."""


class _Turn:
    def __init__(self, turns: asyncio.Semaphore) -> None:
        self._turns = turns
        self._overtime: asyncio.TimerHandle | None = None

    async def begin(self, receive: Receive) -> bool:
        """False if the client has left meanwhile, as one does that reloads its page."""
        leaving = asyncio.ensure_future(receive())
        try:
            await self._turns.acquire()
            self._overtime = asyncio.get_running_loop().call_later(LONGEST_TURN_S, self.end)
            return not leaving.done()
        finally:
            leaving.cancel()

    def end(self) -> None:
        if self._overtime:
            self._overtime.cancel()
            self._overtime = None
            self._turns.release()


def with_turns(application: Any, exempt: Container[str]) -> Application:
    """A turn lasts from a request's last byte to its answer's first, so a slow client has none."""

    async def in_turn(scope: Message, receive: Receive, send: Send) -> None:
        turn = _Turn(scope["state"]["turns"])

        async def receive_and_wait() -> Message:
            message = await receive()
            is_last = message["type"] == "http.request" and not message.get("more_body")
            if is_last and scope["path"] not in exempt and not await turn.begin(receive):
                return {"type": "http.disconnect"}
            return message

        async def end_and_send(message: Message) -> None:
            turn.end()
            await send(message)

        try:
            await application(scope, receive_and_wait, end_and_send)
        finally:
            turn.end()

    return in_turn
