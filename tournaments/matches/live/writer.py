"""Group commit: drafts that arrive while one batch is being written go together in the next."""

import asyncio

import psycopg
from msgspec import Struct

from tournaments.core.async_database import AsyncDatabase
from tournaments.core.background import Service
from tournaments.matches import append
from tournaments.matches.referee.draft import Draft

BATCH = 200


class _Waiting(Struct, frozen=True):
    match_id: str
    draft: Draft
    answer: asyncio.Future[bool]


class Writer(Service):
    def __init__(self, database: AsyncDatabase) -> None:
        super().__init__()
        self._database = database
        self._waiting: list[_Waiting] = []
        self._has_work = asyncio.Event()

    async def start(self) -> None:
        self.spawn(self._run())

    async def append(self, match_id: str, draft: Draft) -> bool:
        """False if the match had moved on. A caller has at most one draft of a match here."""
        answer: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Waiting(match_id, draft, answer))
        self._has_work.set()
        return await answer

    async def _run(self) -> None:
        while True:
            await self._has_work.wait()
            batch, self._waiting = self._waiting[:BATCH], self._waiting[BATCH:]
            if not self._waiting:
                self._has_work.clear()
            await self._write(batch)

    async def _write(self, batch: list[_Waiting]) -> None:
        try:
            parameters = append.parameters([(one.match_id, one.draft) for one in batch])
            won = {row[0] for row in await self._database.fetch(append.APPEND_SQL, parameters)}
        except Exception as error:
            self._fail(batch, error)
            return
        for one in batch:
            if not one.answer.done():
                one.answer.set_result(one.match_id in won)

    def _fail(self, batch: list[_Waiting], error: Exception) -> None:
        # One bad or locked row must not fail the others, but a lost connection fails them all.
        unreachable = isinstance(error, psycopg.OperationalError) and error.sqlstate is None
        for one in batch:
            if len(batch) > 1 and not unreachable:
                self.spawn(self._write([one]))
            elif not one.answer.done():
                one.answer.set_exception(error)
