"""Closes one web process's sockets whose token, session or player is no longer good."""

from collections.abc import Callable

import msgspec

from tournaments import clock
from tournaments.async_database import AsyncDatabase
from tournaments.background import Service
from tournaments.notices.hub import Hub
from tournaments.players.socket_identity import LAPSED_SQL, Identity
from tournaments.players.tokens import REVOKED_TOPIC

LOOK_EVERY_S = 5


class Doorkeeper(Service):
    """Looks when a broadcast says so, and every few seconds in case there was none."""

    def __init__(self, database: AsyncDatabase, hub: Hub) -> None:
        super().__init__()
        self._database = database
        self._hub = hub
        self._identities: dict[Callable[[], None], Identity] = {}

    async def start(self) -> None:
        look = self.repeat(self._check, every_s=LOOK_EVERY_S)
        self._hub.listen(REVOKED_TOPIC, lambda _: look.set())

    def watch(self, drop: Callable[[], None], identity: Identity) -> None:
        self._identities[drop] = identity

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
