"""Closes one web process's sockets whose token has been revoked or has expired."""

from collections.abc import Callable

from tournaments import clock
from tournaments.async_database import AsyncDatabase
from tournaments.background import Service
from tournaments.notices.hub import Hub
from tournaments.players.tokens import REVOKED_TOPIC

_VALID_SQL = """
SELECT id FROM players_token
WHERE id = ANY(%(ids)s) AND (expires_at IS NULL OR expires_at > %(now)s)
"""


class Doorkeeper(Service):
    """Looks when a broadcast says so, and every five seconds in case one was lost."""

    def __init__(self, database: AsyncDatabase, hub: Hub) -> None:
        super().__init__()
        self._database = database
        self._hub = hub
        self._tokens: dict[Callable[[], None], int] = {}

    async def start(self) -> None:
        look = self.repeat(self._check, every_s=5)
        self._hub.listen(REVOKED_TOPIC, lambda _: look.set())

    def watch(self, drop: Callable[[], None], token_id: int) -> None:
        self._tokens[drop] = token_id

    def forget(self, drop: Callable[[], None]) -> None:
        self._tokens.pop(drop, None)

    async def _check(self) -> None:
        if not (asked := dict(self._tokens)):
            return
        parameters = {"ids": list(set(asked.values())), "now": clock.now()}
        valid = {token_id for (token_id,) in await self._database.fetch(_VALID_SQL, parameters)}
        for drop, token_id in asked.items():
            if token_id not in valid and drop in self._tokens:
                drop()
