"""uvicorn's WebSocket protocol, with a bound on what a client can make it hold.

uvicorn makes the application's `send` wait while a client does not read. But it goes on answering
that client's pings, it collects any number of empty fragments, and its every way of closing waits
for the unread bytes to leave. An application can reach none of this through ASGI.
"""

import asyncio
import time
from functools import lru_cache

from django.conf import settings
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame, Opcode
from websockets.http11 import Request

from tournaments.core.limits import LIFTED
from tournaments.notices.frames import PINGS, SEND_AT_ONCE

_PING = Frame(Opcode.PING, b"").serialize(mask=False)


@lru_cache(maxsize=8)
def _frame(text: str) -> bytes:
    """Spectators all get the same bytes, since nothing is compressed."""
    return Frame(Opcode.TEXT, text.encode()).serialize(mask=False)


class BoundedProtocol(WebSocketsSansIOProtocol):
    _cut_off: asyncio.TimerHandle | None = None
    _extension: dict[object, object] | None = None
    _received_s = 0.0

    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        if not self.close_sent:
            self._extension = {
                "send": self._send_at_once,
                "ping": self._ping,
                "heard_s": self._heard_s,
            }
            self.scope["extensions"].update(dict.fromkeys((SEND_AT_ONCE, PINGS), self._extension))

    def data_received(self, data: bytes) -> None:
        self._received_s = time.monotonic()
        super().data_received(data)

    def _heard_s(self) -> float:
        """A client is not silent while it is this side that has stopped reading."""
        return time.monotonic() if self.read_paused else self._received_s

    def _ping(self) -> None:
        self._write_at_once(_PING)

    def _send_at_once(self, text: str) -> bool:
        return self._write_at_once(_frame(text))

    def _write_at_once(self, frame: bytes) -> bool:
        is_open = self.handshake_complete and not (self.close_sent or self.transport.is_closing())
        if is_ready := is_open and self.writable.is_set():
            self.transport.write(frame)
        return is_ready

    def send_receive_event_to_app(self) -> None:
        """uvicorn stops reading at every message, which is needless if no other is waiting."""
        if self.read_paused or not self.queue.empty():
            super().send_receive_event_to_app()
        else:
            self.read_paused = True
            super().send_receive_event_to_app()
            self.read_paused = False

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
        # Each is a cycle, which would keep the socket in memory until a rare full collection.
        self.conn.parser.close()
        self.conn.parser_exc = None
        if self._extension:
            self._extension.clear()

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
