"""Lets a few requests into Django at a time, in the order in which they came.

Django starts a thread for each request. When a round calls a thousand browsers to their tables, so
many threads starve the event loop, and most give up waiting for a connection to the database.
"""

import asyncio
from collections.abc import Container
from typing import Any

from frontend.body_limit import Application, Message, Receive, Send
from tournaments.core.admission import Turn

AT_ONCE = 8
"""Two fewer than the ORM's connections, which probes and browsers' sockets need too."""
_READING = ("GET", "HEAD")


def with_admission(application: Any, exempt: Container[str]) -> Application:
    """A turn lasts from a request's last byte to its answer's first, so a slow client has none.

    A write that has had its turn runs to its end. A second tap makes the browser hang up on the
    first, and Django would break that off midway, such as between an account and its session.
    """

    async def in_turn(scope: Message, receive: Receive, send: Send) -> None:
        turn, is_last = Turn(scope["state"]["turns"]), False

        async def receive_and_wait() -> Message:
            nonlocal is_last
            if is_last and scope["method"] not in _READING:
                await asyncio.Event().wait()  # Django stops listening once it has answered.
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
