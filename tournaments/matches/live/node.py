"""All the live matches of one web process."""

import asyncio
import secrets
import time

from tournaments.core.async_database import AsyncDatabase, for_each
from tournaments.core.background import Service
from tournaments.core.batching import Batcher
from tournaments.core.broadcasts import Subscriptions
from tournaments.core.channel_layer import Message
from tournaments.matches import append
from tournaments.matches.journal import RENAMED_GROUP, TERMS_SQL, Journal, decode_terms
from tournaments.matches.live.bot_fallback import make_neglected_moves
from tournaments.matches.live.heartbeat import HeartbeatWriter
from tournaments.matches.live.presence_recorder import PresenceRecorder
from tournaments.matches.live.room import Room
from tournaments.matches.referee.draft import Draft
from tournaments.notices.pings import Pings

LINGER_S = 30
"""An empty room stays this long, for a reload and for programs that poll."""

_HEADS_SQL = "SELECT id, head FROM matches_match WHERE id = ANY(%(ids)s)"
_TERMS_SQL = for_each(TERMS_SQL, match="text")


class Node(Service):
    def __init__(self, database: AsyncDatabase, subscriptions: Subscriptions, pings: Pings) -> None:
        super().__init__()
        self.name = secrets.token_hex(8)
        self.database, self.subscriptions, self.pings = database, subscriptions, pings
        self.rooms: dict[str, Room] = {}
        self.writer = Batcher(self, self._append)
        self.heartbeat = HeartbeatWriter(self.name, on_outage=self._tick_every_room)
        self.presence = PresenceRecorder(self)

    async def start(self) -> None:
        self._loop = asyncio.get_running_loop()
        await self.parts.enter_async_context(self.heartbeat)
        await self.parts.enter_async_context(self.presence)
        # Any outage is on record before the first request is served.
        await self.heartbeat.uptime()
        self.repeat(self.compare_heads, every_s=1)
        self.repeat(self.stand_in_for_workers, every_s=0.5)
        self.subscriptions.listen(RENAMED_GROUP, self._hear_of_renaming)

    async def __aexit__(self, *exception: object) -> None:
        for room in self.rooms.values():
            room.close()
        await super().__aexit__(*exception)

    async def room(self, match_id: str) -> Room | None:
        """None if there is no such match. A new room has yet to catch up."""
        if match_id not in self.rooms:
            rows = await self.database.fetch_batched(_TERMS_SQL, match=match_id)
            if not rows:
                return None
            if match_id not in self.rooms:
                self.rooms[match_id] = Room(self, Journal(match_id, decode_terms(rows[0])))
        self.rooms[match_id].wanted_at_s = time.monotonic()
        return self.rooms[match_id]

    def follow_soon(self, match_id: str) -> None:
        """For a request's thread: has this process keep the match's timers and show its moves."""

        async def follow() -> None:
            if room := await self.room(match_id):
                await room.catch_up()

        self._loop.call_soon_threadsafe(lambda: self.spawn(follow()))

    async def compare_heads(self) -> None:
        """Finds entries whose broadcast was lost."""
        self._close_empty_rooms()
        if not self.rooms:
            return
        for match_id, head in await self.database.fetch(_HEADS_SQL, {"ids": list(self.rooms)}):
            room = self.rooms.get(match_id)
            if room and head > room.state.seq and not room.is_busy:
                self.spawn(room.catch_up())

    async def stand_in_for_workers(self) -> None:
        await make_neglected_moves(self.database, self.rooms.values())

    async def _append(self, drafts: list[tuple[str, Draft]]) -> list[bool]:
        """One commit for all, with at most one draft of a match. False where that had moved on."""
        won = set(await self.database.fetch(append.APPEND_SQL, append.parameters(drafts)))
        return [(match_id,) in won for match_id, _ in drafts]

    def _close_empty_rooms(self) -> None:
        now_s = time.monotonic()
        for match_id, room in list(self.rooms.items()):
            if room.audience.viewers or room.is_busy:
                room.wanted_at_s = now_s
            elif now_s - room.wanted_at_s > LINGER_S:
                room.close()
                del self.rooms[match_id]

    def _hear_of_renaming(self, message: Message | None) -> None:
        if message:
            for room in self.rooms.values():
                room.hear_of_renaming(message["player"])

    def _tick_every_room(self) -> None:
        for room in self.rooms.values():
            room.tick_soon()
