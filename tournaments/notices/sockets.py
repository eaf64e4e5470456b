"""What every WebSocket here has in common."""

import asyncio
import contextlib
from collections import deque
from typing import Any

import msgspec
from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer

from tournaments.nudges import broadcast
from tournaments.players.socket_identity import Identity, socket_identity

DROP_TOPIC = "drop-sockets"
BAD_TOKEN = 4401
NOT_FOUND = 4404
TRY_AGAIN = 1013
MOST_UNSENT = 500


def encode(message: dict[str, Any]) -> str:
    return msgspec.json.encode(message).decode()


def drop_sockets(player_id: int) -> None:
    """Each of the player's sockets has to connect again, and so to show who it is again."""
    broadcast(DROP_TOPIC, str(player_id).encode())


class Socket(AsyncWebsocketConsumer):
    """A consumer that never waits for the ORM's thread, and that no sender has to wait for."""

    def __init__(self) -> None:
        super().__init__()
        self._unsent: deque[str] = deque()
        self._sender: asyncio.Task[None] | None = None
        self._dropped = False
        self._owner: bytes | None = None

    async def identify(self) -> Identity | None:
        """Who opened it, if anyone. From now on `drop_sockets` and a revocation reach it."""
        if identity := await socket_identity(self.scope):
            self._owner = str(identity.player_id).encode()
            self.scope["state"]["hub"].listen(DROP_TOPIC, self._drop_if_named)
            if identity.token_id:
                self.scope["state"]["doorkeeper"].watch(self.drop, identity.token_id)
        return identity

    def _drop_if_named(self, payload: bytes | None) -> None:
        if payload == self._owner:
            self.drop()

    async def dispatch(self, message: dict[str, Any]) -> None:
        if self._dropped and message["type"] == "websocket.receive":
            return  # A client that does not read its close must not go on playing.
        # Channels would first await `aclose_old_connections` on the one shared sync thread.
        await getattr(self, get_handler_name(message))(message)

    async def websocket_disconnect(self, message: dict[str, Any]) -> None:
        raise StopConsumer

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            # The server raises this for a message to a client that has just gone.
            with contextlib.suppress(OSError):
                await super().__call__(scope, receive, send)
        finally:
            self._dropped = True
            if self._sender:
                self._sender.cancel()
            if self._owner:
                self.scope["state"]["hub"].forget(DROP_TOPIC, self._drop_if_named)
                self.scope["state"]["doorkeeper"].forget(self.drop)
            self.on_closed()

    def on_closed(self) -> None:
        """Runs once, however the connection ends."""

    def push(self, text: str) -> None:
        """Sends in order, without waiting. A client that falls far behind is dropped."""
        if self._dropped:
            return
        self._unsent.append(text)
        if len(self._unsent) > MOST_UNSENT:
            self.drop()
        elif self._sender is None:
            self._sender = asyncio.create_task(self._send_unsent())

    def drop(self) -> None:
        """Closes in a way that asks the client to connect again and resend."""
        self._dropped = True
        self._unsent.clear()
        self._sender = self._sender or asyncio.create_task(self._send_unsent())

    async def _send_unsent(self) -> None:
        # Depending on the moment, the server raises either once the client has gone.
        with contextlib.suppress(OSError, RuntimeError):
            while self._unsent:
                await self.send(self._unsent.popleft())
            if self._dropped:
                await self.close(TRY_AGAIN)
        self._sender = None


class NoSuchRoute(Socket):
    async def connect(self) -> None:
        await self.accept()
        await self.close(NOT_FOUND, "There is nothing at this address.")
