"""uvicorn's WebSocket protocol, with a bound on what a client can make it hold.

uvicorn makes the application's `send` wait while a client does not read. But it goes on answering
that client's pings, it collects any number of empty fragments, and its every way of closing waits
for the unread bytes to leave. An application can reach none of this through ASGI.
"""

import asyncio

from django.conf import settings
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame

from tournaments.limits import LIFTED


class BoundedProtocol(WebSocketsSansIOProtocol):
    _cut_off: asyncio.TimerHandle | None = None

    def pause_writing(self) -> None:
        super().pause_writing()
        self._cut_off_later()

    def resume_writing(self) -> None:
        super().resume_writing()
        if not self.close_sent:
            self._spare()

    def keepalive_timeout(self) -> None:
        super().keepalive_timeout()
        self._cut_off_later()

    async def run_asgi(self) -> None:
        await super().run_asgi()
        self._cut_off_later()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._spare()

    def handle_ping(self) -> None:
        if self.writable.is_set() and not self.transport.is_closing():
            super().handle_ping()
        else:
            self.conn.data_to_send()  # The pong, which would only join what is unread.

    def handle_cont(self, event: Frame) -> None:
        if event.data or event.fin:
            super().handle_cont(event)

    def _cut_off_later(self) -> None:
        after_s = settings.LIMITS.stalled_seconds
        if self._cut_off is None and not self.disconnected and after_s != LIFTED:
            self._cut_off = self.loop.call_later(after_s, self.transport.abort)

    def _spare(self) -> None:
        if self._cut_off:
            self._cut_off.cancel()
            self._cut_off = None
