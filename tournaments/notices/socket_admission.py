"""Lets one web process's sockets in, and closes those whose token, session or player lapses."""

import asyncio
from collections.abc import Callable
from typing import Any

import msgspec

from tournaments.core import clock
from tournaments.core.async_database import AsyncDatabase
from tournaments.core.background import Service
from tournaments.notices.hub import Hub
from tournaments.players.socket_identity import LAPSED_SQL, Identity, socket_identity
from tournaments.players.tokens import REVOKED_TOPIC

LOOK_EVERY_S = 5
LET_IN_AT_ONCE = 24
"""When a round opens, the rest wait at no cost, instead of queueing queries ahead of every move."""


class SocketAdmission(Service):
    """Looks when a broadcast says so, and every few seconds in case there was none."""

    def __init__(self, database: AsyncDatabase, hub: Hub) -> None:
        super().__init__()
        self._database = database
        self._hub = hub
        self._identities: dict[Callable[[], None], Identity] = {}
        self.door = asyncio.Semaphore(LET_IN_AT_ONCE)

    async def start(self) -> None:
        look = self.repeat(self._check, every_s=LOOK_EVERY_S)
        self._hub.listen(REVOKED_TOPIC, lambda _: look.set())

    async def identify(self, scope: dict[str, Any], drop: Callable[[], None]) -> Identity | None:
        """Who opened a socket, if anyone. `drop` is called once that no longer holds."""
        if identity := await socket_identity(scope, self._database):
            self._identities[drop] = identity
        return identity

    def forget(self, drop: Callable[[], None]) -> None:
        self._identities.pop(drop, None)

    async def _check(self) -> None:
        if not (drops := list(self._identities)):
            return
        identities = msgspec.json.encode(list(self._identities.values())).decode()
        parameters = {"identities": identities, "now": clock.now()}
        for (number,) in await self._database.fetch(LAPSED_SQL, parameters):
            if drops[number - 1] in self._identities:
                drops[number - 1]()
