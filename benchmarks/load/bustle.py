"""What else a site may be doing while people play. Django must be set up before the import."""

import asyncio
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from random import Random

import httpx
from psycopg import AsyncConnection

from benchmarks import big_event
from benchmarks.delay_proxy import LOOPBACK
from benchmarks.load.link import PATIENCE_S
from benchmarks.rebuild.history import History, create_players
from benchmarks.scratch_django import vacuum
from benchmarks.scratch_site import ScratchSite
from benchmarks.suite import Spoiled

ENTRANTS = 200
ROUNDS = 3
PAGES_A_SECOND = 5
CHANGE_EVERY_S = 3
"""As often as the event would have a result, if its 100 tables ended over five minutes."""
RATED_MATCHES = 100_000
_NO_REUSE = httpx.Limits(max_keepalive_connections=0)
"""Unlike a browser, httpx does not try again when the server closes an idle connection."""


class Bustle:
    def __init__(self, site: ScratchSite) -> None:
        self._environment = site.environment
        self._database_url = site.database_url
        self._page = f"http://{LOOPBACK}:{site.ports[0]}/events/{_finished_event()}/?view=standings"
        self._pool = History("beesmart", RATED_MATCHES, create_players(5_000)).pool.key
        vacuum()

    @asynccontextmanager
    async def going_on(self) -> AsyncIterator[None]:
        """Standings are loaded from the web process, and ratings are being rebuilt."""
        async with await AsyncConnection.connect(self._database_url, autocommit=True) as database:
            async with asyncio.TaskGroup() as group:
                work = (self._load_pages(), _change_event(database), self._rebuild())
                chores = [group.create_task(each) for each in work]
                yield
                for chore in chores:
                    chore.cancel()
            # The interrupted rebuild must leave no work that would slow the next contender.
            await database.execute("VACUUM ratings_ledgerrow")

    async def _load_pages(self) -> None:
        async with (
            httpx.AsyncClient(timeout=PATIENCE_S, limits=_NO_REUSE, trust_env=False) as browser,
            asyncio.TaskGroup() as group,
        ):

            async def load() -> None:
                (await browser.get(self._page)).raise_for_status()

            while True:
                group.create_task(load())
                await asyncio.sleep(1 / PAGES_A_SECOND)

    async def _rebuild(self) -> None:
        command = (sys.executable, "-m", "config", "ratings", "rebuild", self._pool)
        while True:
            rebuild = await asyncio.create_subprocess_exec(
                *command, env=self._environment, stdout=asyncio.subprocess.DEVNULL
            )
            try:
                if await rebuild.wait():
                    raise Spoiled("The ratings could not be rebuilt.")
            finally:
                if rebuild.returncode is None:
                    rebuild.kill()
                    await rebuild.wait()


async def _change_event(database: AsyncConnection) -> None:
    """Any change to its rows makes the next page read the whole event again."""
    while True:
        await database.execute("UPDATE events_event SET description = description || '.'")
        await asyncio.sleep(CHANGE_EVERY_S)


def _finished_event() -> str:
    organizer, *entrants = big_event.create_accounts(ENTRANTS + 1, "entrant")
    event = big_event.schedule_event(organizer, entrants, {"format": "swiss", "rounds": ROUNDS})
    big_event.start_event(organizer, event.pk)
    for number in range(ROUNDS):
        big_event.end_matches(big_event.running_matches(event.pk), Random(number))
        big_event.advance_event(event.pk)
    return event.pk
