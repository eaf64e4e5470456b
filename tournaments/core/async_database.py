"""PostgreSQL for the event loop. The ORM runs on threads, which would put moves in a queue."""

import asyncio
import re
from collections.abc import Mapping
from functools import partial
from typing import Any

import msgspec
from django.conf import settings
from django.db import connection
from psycopg import AsyncConnection
from psycopg_pool import AsyncConnectionPool

from tournaments.core.background import Service
from tournaments.core.batching import Batcher

_DJANGO_ONLY = ("context", "cursor_factory", "prepare_threshold")
WAIT_S = 2

Rows = list[tuple[Any, ...]]


def for_each(select: str, **types: str) -> str:
    """A `SELECT` as `fetch_batched` needs it, given the SQL type of each of its parameters."""
    columns = ", ".join(f'"{name}" {sql_type}' for name, sql_type in types.items())
    one = re.sub(r"%\((\w+)\)s", r'asked."\1"', select)
    # The offset makes PostgreSQL look each one up by index, however small the table once was.
    return f"""
        SELECT asked.ordinality, found.*
        FROM ROWS FROM (json_to_recordset(%(batch)s::json) AS ({columns})) WITH ORDINALITY AS asked,
             LATERAL ({one} OFFSET 0) AS found
    """


async def _set_up_session(database: AsyncConnection[Any]) -> None:
    await database.execute(settings.DATABASE_SESSION_SQL)
    # A row that some long transaction holds must not hold up a whole batch for long.
    await database.execute("SELECT set_config('lock_timeout', %s, false)", [f"{WAIT_S}s"])
    await database.execute("SET jit = off")  # It takes every batch for a large one.


class AsyncDatabase(Service):
    """Runs single statements, each of which is its own transaction."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self._batchers: dict[str, Batcher[Mapping[str, Any], Rows]] = {}
        options = {
            key: value
            for key, value in connection.get_connection_params().items()
            if key not in _DJANGO_ONLY
        }
        self._pool = AsyncConnectionPool(
            kwargs={**options, "autocommit": True},
            configure=_set_up_session,
            min_size=1,
            max_size=size,
            timeout=WAIT_S,
            # The pool's retries back off without limit, which would prolong every outage.
            reconnect_timeout=1,
            open=False,
        )
        # The pool's time-out then means that the database is away, and not that many are asking.
        self._vacancies = asyncio.Semaphore(size)
        self._orm_pool = connection.pool  # type: ignore[attr-defined]

    async def start(self) -> None:
        await self._pool.open()
        self.parts.push_async_callback(self._pool.close, timeout=1)

    async def fetch(self, sql: str, parameters: Mapping[str, Any] | None = None) -> Rows:
        """Raises `psycopg.Error`, after which a write may or may not have been committed."""
        async with self._vacancies, self._pool.connection() as database:
            try:
                cursor = await database.execute(sql, parameters)
                return await cursor.fetchall() if cursor.description else []
            finally:
                if database.broken:
                    await self._replace_connections()

    async def fetch_batched(self, sql: str, **parameters: object) -> Rows:
        """For a query made by `for_each`. Those who ask at the same time share one statement."""
        if sql not in self._batchers:
            self._batchers[sql] = Batcher(self, partial(self._fetch_batch, sql))
        return await self._batchers[sql].ask(parameters)

    async def _fetch_batch(self, sql: str, batch: list[Mapping[str, Any]]) -> list[Rows]:
        answers: list[Rows] = [[] for _ in batch]
        for row in await self.fetch(sql, {"batch": msgspec.json.encode(batch).decode()}):
            answers[row[0] - 1].append(row[1:])
        return answers

    async def _replace_connections(self) -> None:
        """They all die with the server, and a pool finds that out one by one.

        The ORM's waits twice as long after each, so that a page would hang for half a minute.
        """
        await self._pool.drain()
        if self._orm_pool:
            self._orm_pool.drain()
