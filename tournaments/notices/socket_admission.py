"""Lets one web process's sockets in, and closes those whose token, session or player lapses."""

import asyncio
from collections.abc import Callable
from typing import Any

import msgspec

from tournaments.core import clock
from tournaments.core.async_database import AsyncDatabase
from tournaments.core.background import Service
from tournaments.core.broadcasts import Subscriptions
from tournaments.players.socket_identity import LAPSED_SQL, Identity, socket_identity
from tournaments.players.tokens import REVOKED_GROUP

LOOK_EVERY_S = 5
LET_IN_AT_ONCE = 100
"""These share their queries. When a round opens the rest wait, so that moves go on in between."""


class SocketAdmission(Service):
    """Looks when a broadcast says so, and every few seconds in case there was none."""

    def __init__(self, database: AsyncDatabase, subscriptions: Subscriptions) -> None:
        super().__init__()
        self._database = database
        self._subscriptions = subscriptions
        self._identities: dict[Callable[[], None], Identity] = {}
        self.opening = asyncio.Semaphore(LET_IN_AT_ONCE)

    async def start(self) -> None:
        look = self.repeat(self._check, every_s=LOOK_EVERY_S)
        self._subscriptions.listen(REVOKED_GROUP, lambda _: look.set())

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
