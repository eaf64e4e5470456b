"""Lets a few requests into Django at a time, in the order in which they came.

Django starts a thread for each request. When a round calls a thousand browsers to their tables, so
many threads starve the event loop, and most give up waiting for a connection to the database.
"""

from collections.abc import Container
from typing import Any

from frontend.body_limit import Application, Message, Receive, Send
from tournaments.line import Turn

AT_ONCE = 8
"""Two fewer than the ORM's connections, which probes and browsers' sockets need too."""


def with_turns(application: Any, exempt: Container[str]) -> Application:
    """A turn lasts from a request's last byte to its answer's first, so a slow client has none."""

    async def in_turn(scope: Message, receive: Receive, send: Send) -> None:
        turn = Turn(scope["state"]["turns"])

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
