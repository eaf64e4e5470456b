"""This web process's heartbeat, and what it learns of outages and of the database's clock."""

import asyncio
import time
from collections.abc import Callable
from datetime import timedelta

from tournaments.core import clock
from tournaments.core.async_database import AsyncDatabase
from tournaments.core.background import Service
from tournaments.matches.referee.outages import GAP_MS, Uptime
from tournaments.matches.uptime import BEAT_SQL, UPTIME_SQL, decode_uptime

FRESH_MS = GAP_MS - 500


class HeartbeatWriter(Service):
    def __init__(self, node: str, on_outage: Callable[[], None]) -> None:
        super().__init__()
        self._node = node
        self._on_outage = on_outage
        # A connection of its own, so that a busy process is not taken for a dead one.
        self._database = AsyncDatabase(size=1)
        self._beat_ends: asyncio.Event | None = None
        """Exists while a beat is under way. A lock would free one waiter each turn of the loop."""
        self._beat_at = 0
        self._outages: tuple[tuple[int, int], ...] = ()

    async def start(self) -> None:
        await self.parts.enter_async_context(self._database)
        self.repeat(self._beat_or_join, every_s=1).set()

    async def uptime(self) -> Uptime:
        """No outage can have begun unknown to a process whose own last beat is this fresh."""
        while not self._is_fresh():
            await self._beat_or_join()
        return Uptime(clock.now_ms(), self._outages)

    def _is_fresh(self) -> bool:
        return clock.now_ms() - self._beat_at < FRESH_MS

    async def _beat_or_join(self) -> None:
        if self._beat_ends:
            await self._beat_ends.wait()
            return
        ends = self._beat_ends = asyncio.Event()
        try:
            await self._beat()
        finally:
            self._beat_ends = None
            ends.set()

    async def _beat(self) -> None:
        asked_s = time.time()
        ((database_s,),) = await self._database.fetch(clock.READ_SQL)
        clock.shared.correct(asked_s, database_s, time.time())
        now = clock.now()
        gap = timedelta(milliseconds=GAP_MS)
        await self._database.fetch(BEAT_SQL, {"node": self._node, "now": now, "gap": gap})
        (row,) = await self._database.fetch(UPTIME_SQL)
        known, self._outages = self._outages, decode_uptime(row).outages
        self._beat_at = clock.to_ms(now)
        if self._outages != known:
            self._on_outage()
