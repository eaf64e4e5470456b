"""What every WebSocket here has in common."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable
from typing import Any
from urllib.parse import parse_qs

import msgspec
import psycopg
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.db import OperationalError

from games.refusal import Refusal
from tournaments.core.admission import admitted
from tournaments.core.limits import Limits, network_of
from tournaments.notices import frames
from tournaments.notices.allowance import Allowance
from tournaments.notices.pings import Liveness
from tournaments.players.socket_identity import Identity

FLOODING = 1008
TRY_AGAIN = 1013
BAD_TOKEN = 4401
NOT_FOUND = 4404
TOO_MANY_SOCKETS = 4429


def encode(message: dict[str, Any]) -> str:
    return msgspec.json.encode(message).decode()


class Socket(AsyncWebsocketConsumer):
    """A consumer that never waits for the ORM's thread, and that no sender has to wait for."""

    def __init__(self) -> None:
        super().__init__()
        self._limits: Limits = settings.LIMITS
        self._allowance: Allowance | None = None
        self._holder: str | None = None
        self.liveness: Liveness | None = None
        """Only a player's socket has one."""
        self._send_at_once: Callable[[str], bool] | None = None
        self._unsent: list[str] = []  # An empty deque would take 600 bytes of every socket.
        self._sender: asyncio.Task[None] | None = None
        self._closing: tuple[int, str] | None = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Channels' own loop gives each socket a channel and each message a task, and then waits
        for `aclose_old_connections` on the one shared sync thread."""
        self.scope, self.base_send, self.services = scope, send, scope["state"]
        if extension := scope.get("extensions", {}).get(frames.SEND_AT_ONCE):
            self._send_at_once = extension["send"]
        try:
            # The server raises this for a message to a client that has just gone.
            with contextlib.suppress(OSError):
                if await self._open(receive):
                    while (message := await receive())["type"] == "websocket.receive":
                        await self.receive(message.get("text"))
        finally:
            self._closing = TRY_AGAIN, ""
            if self._sender:
                self._sender.cancel()
                self._sender = None  # Its exception would refer back to this socket.
            self.services["socket_admission"].forget(self.drop)
            if self._holder:
                self.services["socket_counts"].leave(self._holder)
            if self.liveness:
                self.services["pings"].remove(self.liveness)
            self.on_closed()

    async def _open(self, receive: Callable[[], Awaitable[dict[str, Any]]]) -> bool:
        """False if the client left while it waited, as a page does that is reloaded."""
        await receive()
        leaving = asyncio.ensure_future(receive())
        async with admitted(self.services["socket_admission"].opening):
            if not leaving.cancel():
                return False
            await self.accept()
            try:
                await self.connect()
            except (psycopg.OperationalError, OperationalError):
                self.drop()
        return True

    @property
    def query(self) -> dict[str, list[str]]:
        return parse_qs(self.scope["query_string"].decode("latin-1"))

    def on_closed(self) -> None:
        """Runs once, however the connection ends."""

    # Letting in

    async def identify(self) -> Identity | None:
        return await self.services["socket_admission"].identify(self.scope, self.drop)

    def count_in(self, identity: Identity | None) -> bool:
        """Counts this socket, or closes it if it is one too many."""
        if identity:
            holder, most = f"player:{identity.player_id}", self._limits.sockets_a_player
            reason = "You have too many pages or connections open. Close some."
        else:
            address, _ = self.scope["client"] or ("", 0)
            holder, most = f"address:{network_of(address)}", self._limits.sockets_an_address
            reason = "Too many pages or connections are open on your network. Close some."
        if self.services["socket_counts"].enter(holder, most):
            self._holder = holder
            if identity:
                pings = self.scope.get("extensions", {}).get(frames.PINGS, {})
                self.liveness = Liveness(identity.player_id, pings)
                self.services["pings"].add(self.liveness)
        else:
            self.drop(TOO_MANY_SOCKETS, reason)
        return self._holder is not None

    # Receiving

    def start_listening(self, clock_rate: float = 1) -> None:
        self._allowance = Allowance(self._limits.socket_messages_a_second * max(1, clock_rate))

    async def handle(self, message: dict[str, Any]) -> None:
        """Carries out a message, or raises the `Refusal` to answer it with."""
        raise NotImplementedError

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        # A client that does not read its close must not go on playing.
        if self._closing or self._allowance is None:
            return
        is_allowed, message = self._allowance.take(), None
        try:
            message = frames.decode(text_data or "", self._limits.json_depth)
            if not is_allowed:
                raise Refusal("too_fast", "You are sending too fast. Wait a moment, and try again.")
            await self.handle(message)
        except Refusal as refusal:
            reply = {"id": frames.id_of(message), "code": refusal.code, "message": refusal.message}
            self.push(encode({"type": "refused", **reply}))
            if is_allowed:
                self._allowance.note_refusal()
            elif self._allowance.is_flooded:
                self.drop(FLOODING, "You kept sending too fast.")

    # Sending

    def push(self, text: str) -> None:
        """Sends in order, without waiting. A client that falls far behind is dropped."""
        if self._closing or (not self._sender and self._send_at_once and self._send_at_once(text)):
            return
        self._unsent.append(text)
        if len(self._unsent) > self._limits.unsent_messages:
            self.drop()
        elif self._sender is None:
            self._sender = asyncio.create_task(self._send_unsent())

    def drop(self, code: int = TRY_AGAIN, reason: str = "") -> None:
        """Closes, by default in a way that asks the client to connect again and resend."""
        if self._closing is None:
            self._closing = code, reason
            self._unsent.clear()
            self._sender = self._sender or asyncio.create_task(self._send_unsent())

    async def _send_unsent(self) -> None:
        # Depending on the moment, the server raises either once the client has gone.
        with contextlib.suppress(OSError, RuntimeError):
            while self._unsent:
                await self.send(self._unsent.pop(0))
            if self._closing:
                await self.close(*self._closing)
        self._sender = None


class NoSuchRoute(Socket):
    async def connect(self) -> None:
        self.drop(NOT_FOUND, "There is nothing at this address.")
