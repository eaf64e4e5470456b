"""A socket that comes back by itself, with the waits of the site's own pages."""

import asyncio
import json
from collections.abc import AsyncGenerator, Sequence
from contextlib import suppress
from random import Random
from typing import Any

from websockets import WebSocketException
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.faults.compose import LOOPBACK

Message = dict[str, Any]

FIRST_WAIT_S = 0.2
LONGEST_WAIT_S = 4
OPENING_S = 8


class ReconnectingSocket:
    """Tries its own web process first and then the other, as a proxy would."""

    def __init__(self, ports: Sequence[int], path: str, token: str, luck: Random) -> None:
        self._ports, self._path, self._token, self._luck = ports, path, token, luck
        self._port = ports[0]
        self.socket: ClientConnection | None = None

    @property
    def port(self) -> int | None:
        return self._port if self.socket else None

    @property
    def is_at_home(self) -> bool:
        return self.port == self._ports[0]

    async def messages(self) -> AsyncGenerator[Message]:
        """For ever. Each connection begins with one of the type `connected`."""
        wait_s = FIRST_WAIT_S
        while True:
            for port in self._ports:
                self._port = port
                with suppress(OSError, WebSocketException):
                    async with self._connect(port) as self.socket:
                        yield {"type": "connected"}
                        async for text in self.socket:
                            wait_s = FIRST_WAIT_S
                            yield json.loads(text)
                if self.socket:
                    self.socket = None
                    break
            await asyncio.sleep(wait_s * self._luck.uniform(0.5, 1))
            wait_s = min(LONGEST_WAIT_S, wait_s * 2)

    async def send(self, message: Message) -> None:
        """It is lost if the connection is down."""
        if self.socket:
            with suppress(WebSocketException):
                await self.socket.send(json.dumps(message))

    def _connect(self, port: int) -> connect:
        return connect(
            f"ws://{LOOPBACK}:{port}{self._path}",
            additional_headers={"Authorization": f"Bearer {self._token}"},
            proxy=None,
            open_timeout=OPENING_S,
            ping_interval=None,
        )
