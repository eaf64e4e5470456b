"""Delivers players' notices and seats to the sockets that one web process holds."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Hashable, Sequence
from itertools import islice
from typing import Any, NamedTuple

from tournaments.core import clock
from tournaments.core.async_database import AsyncDatabase
from tournaments.core.background import Service
from tournaments.core.broadcasts import Subscriptions
from tournaments.core.channel_layer import Message
from tournaments.messages import from_json, moments_in, people_in
from tournaments.notices.names import fetch_names
from tournaments.notices.outbox import NOTICES_GROUP
from tournaments.notices.words import spell

REST_FOR_WORK = 4
"""A look costs more with every player, and a busy site asks for one after another."""
LONGEST_REST_S = 0.5
POLLED_AT_ONCE = 500
"""The players who are looked for every two seconds, in case a broadcast was lost."""


class PlayerMessage(NamedTuple):
    player_id: int
    key: Hashable
    """The same at every look, and no other message's."""
    body: dict[str, Any]


Source = Callable[[AsyncDatabase, list[int]], Awaitable[list[PlayerMessage]]]
"""Reads everything that these players should now have been told."""
Reader = Callable[[Sequence[PlayerMessage]], None]
"""Is given all of its player's messages at every look, including those that it has had."""

_UNSEEN_SQL = """
SELECT player_id, id, kind, message, path, facts FROM notices_notice
WHERE player_id = ANY(%(players)s) AND seen_at IS NULL AND expires_at > %(now)s
ORDER BY id
"""
_SEEN_SQL = """
UPDATE notices_notice SET seen_at = %(now)s WHERE id = %(id)s AND player_id = %(player)s
"""


async def unseen_notices(database: AsyncDatabase, players: list[int]) -> list[PlayerMessage]:
    rows = await database.fetch(_UNSEEN_SQL, {"players": players, "now": clock.now()})
    messages = tuple(from_json(row[3]) for row in rows)
    names = await fetch_names(database, people_in(messages))
    found = []
    for (player_id, key, kind, _, path, facts), message in zip(rows, messages, strict=True):
        told = {"id": key, "kind": kind, "text": spell(message, names), "path": path}
        if moments := {spell(one, names): one.epoch_ms for one in moments_in(message)}:
            told["moments"] = moments
        found.append(PlayerMessage(player_id, key, {"type": "notice", **told, "facts": facts}))
    return found


class Delivery(Service):
    """Looks for the players whom a broadcast names, and for everyone in rotation."""

    def __init__(
        self, database: AsyncDatabase, subscriptions: Subscriptions, sources: Sequence[Source]
    ) -> None:
        super().__init__()
        self._database = database
        self._subscriptions = subscriptions
        self._sources = sources
        self._readers: dict[int, set[Reader]] = {}
        self._due: set[int] = set()

    async def start(self) -> None:
        self._has_due = self.repeat(self._deliver, every_s=60)
        self.repeat(self._poll_the_next, every_s=2)
        self._subscriptions.listen(NOTICES_GROUP, self._hear)

    def add(self, player_id: int, reader: Reader) -> None:
        self._readers.setdefault(player_id, set()).add(reader)
        self._due.add(player_id)
        self._has_due.set()

    def remove(self, player_id: int, reader: Reader) -> None:
        self._readers[player_id].discard(reader)
        if not self._readers[player_id]:
            del self._readers[player_id]

    async def mark_seen(self, player_id: int, notice_id: int) -> None:
        parameters = {"id": notice_id, "player": player_id, "now": clock.now()}
        await self._database.fetch(_SEEN_SQL, parameters)

    def _hear(self, message: Message | None) -> None:
        named = message["players"] if message else self._readers
        self._due.update(self._readers.keys() & named)
        self._has_due.set()

    async def _poll_the_next(self) -> None:
        for player_id in list(islice(self._readers, POLLED_AT_ONCE)):
            self._readers[player_id] = self._readers.pop(player_id)
            self._due.add(player_id)
        self._has_due.set()

    async def _deliver(self) -> None:
        players, self._due = list(self._due), set()
        if not players:
            return
        began_s = time.monotonic()
        found = defaultdict(list)
        try:
            for source in self._sources:
                for one in await source(self._database, players):
                    found[one.player_id].append(one)
        except Exception:
            self._due.update(self._readers.keys() & players)
            raise
        for player_id in players:
            for reader in self._readers.get(player_id, ()):
                reader(found.get(player_id, ()))
        await asyncio.sleep(min(LONGEST_REST_S, (time.monotonic() - began_s) * REST_FOR_WORK))
