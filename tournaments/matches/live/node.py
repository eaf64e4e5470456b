"""All the live matches of one web process."""

import asyncio
import contextlib
import secrets
import time

from tournaments.core.async_database import AsyncDatabase
from tournaments.core.background import Service
from tournaments.matches.journal import RENAMED_TOPIC, TERMS_SQL, Journal, decode_terms
from tournaments.matches.live.attendance import Attendance
from tournaments.matches.live.bot_fallback import BotFallback
from tournaments.matches.live.heartbeat import Pulse
from tournaments.matches.live.room import Room
from tournaments.matches.live.writer import Writer
from tournaments.notices.hub import Hub
from tournaments.notices.pings import Pings

LINGER_S = 30
"""An empty room stays this long, for a reload and for programs that poll."""

_HEADS_SQL = "SELECT id, head FROM matches_match WHERE id = ANY(%(ids)s)"


class Node(Service):
    def __init__(self, database: AsyncDatabase, hub: Hub) -> None:
        super().__init__()
        self.name = secrets.token_hex(8)
        self.database = database
        self.hub = hub
        self._rooms: dict[str, Room] = {}
        self._wanted_at_s: dict[str, float] = {}
        self.writer = Writer(database)
        self.pulse = Pulse(self.name, on_outage=self._tick_every_room)
        self.pings = Pings()
        self.attendance = Attendance(self.name, database, self._rooms.values, self.pings)
        self.bot_fallback = BotFallback(database, self._rooms.values)
        self._parts = contextlib.AsyncExitStack()

    async def start(self) -> None:
        self._loop = asyncio.get_running_loop()
        for part in (self.writer, self.pulse, self.pings, self.attendance, self.bot_fallback):
            await self._parts.enter_async_context(part)
        # Any outage is on record before the first request is served.
        await self.pulse.uptime()
        self.repeat(self.compare_heads, every_s=1)
        self.hub.listen(RENAMED_TOPIC, self._hear_of_renaming)

    async def __aexit__(self, *exception: object) -> None:
        for room in self._rooms.values():
            room.close()
        await super().__aexit__(*exception)
        await self._parts.aclose()

    async def room(self, match_id: str) -> Room | None:
        """None if there is no such match. A new room has yet to catch up."""
        if match_id not in self._rooms:
            rows = await self.database.fetch(TERMS_SQL, {"match": match_id})
            if not rows:
                return None
            if match_id not in self._rooms:
                self._rooms[match_id] = Room(self, Journal(match_id, decode_terms(rows[0])))
        self._wanted_at_s[match_id] = time.monotonic()
        return self._rooms[match_id]

    def follow_soon(self, match_id: str) -> None:
        """For a request's thread: has this process keep the match's timers and show its moves."""

        async def follow() -> None:
            if room := await self.room(match_id):
                await room.catch_up()

        self._loop.call_soon_threadsafe(lambda: self.spawn(follow()))

    async def compare_heads(self) -> None:
        """Finds entries whose broadcast was lost."""
        self._close_empty_rooms()
        if not self._rooms:
            return
        for match_id, head in await self.database.fetch(_HEADS_SQL, {"ids": list(self._rooms)}):
            room = self._rooms.get(match_id)
            if room and head > room.state.seq and not room.is_busy:
                self.spawn(room.catch_up())

    def _close_empty_rooms(self) -> None:
        now_s = time.monotonic()
        for match_id, room in list(self._rooms.items()):
            if room.audience.viewers or room.is_busy:
                self._wanted_at_s[match_id] = now_s
            elif now_s - self._wanted_at_s[match_id] > LINGER_S:
                room.close()
                del self._rooms[match_id], self._wanted_at_s[match_id]

    def _hear_of_renaming(self, payload: bytes | None) -> None:
        if payload:
            for room in self._rooms.values():
                room.hear_of_renaming(int(payload))

    def _tick_every_room(self) -> None:
        for room in self._rooms.values():
            room.tick_soon()
