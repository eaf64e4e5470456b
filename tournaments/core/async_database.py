"""PostgreSQL for the event loop. The ORM runs on threads, which would put moves in a queue."""

import asyncio
from collections.abc import Mapping
from typing import Any, LiteralString, Self

from django.conf import settings
from django.db import connection
from psycopg import AsyncConnection
from psycopg_pool import AsyncConnectionPool

_DJANGO_ONLY = ("context", "cursor_factory", "prepare_threshold")
WAIT_S = 2


async def _set_up_session(database: AsyncConnection[Any]) -> None:
    await database.execute(settings.DATABASE_SESSION_SQL)
    # A row that some long transaction holds must not hold up a whole batch for long.
    await database.execute("SELECT set_config('lock_timeout', %s, false)", [f"{WAIT_S}s"])


class AsyncDatabase:
    """Runs single statements, each of which is its own transaction."""

    def __init__(self, size: int) -> None:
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
        self._turns = asyncio.Semaphore(size)
        self._orm_pool = connection.pool  # type: ignore[attr-defined]

    async def __aenter__(self) -> Self:
        await self._pool.open()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._pool.close(timeout=1)

    async def fetch(
        self, sql: LiteralString, parameters: Mapping[str, Any] | None = None
    ) -> list[tuple[Any, ...]]:
        """Raises `psycopg.Error`, after which a write may or may not have been committed."""
        async with self._turns, self._pool.connection() as database:
            try:
                cursor = await database.execute(sql, parameters)
                return await cursor.fetchall() if cursor.description else []
            finally:
                if database.broken:
                    await self._replace_connections()

    async def _replace_connections(self) -> None:
        """They all die with the server, and a pool finds that out one by one.

        The ORM's waits twice as long after each, so that a page would hang for half a minute.
        """
        await self._pool.drain()
        if self._orm_pool:
            self._orm_pool.drain()
