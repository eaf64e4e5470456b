"""The asyncio tasks of a service that lives as long as its web process."""

import asyncio
import contextlib
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, Self

import psycopg
import redis

logger = logging.getLogger(__name__)

UNREACHABLE = (psycopg.OperationalError, redis.RedisError, OSError)


class Service:
    """Owns tasks: keeps them from being collected, logs their failures, and ends them on exit."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[Any]] = set()
        self.parts = contextlib.AsyncExitStack()
        """What it has opened, which is closed once its tasks have ended."""

    async def start(self) -> None:
        """Starts the loops."""

    async def __aenter__(self) -> Self:
        await self.start()
        return self

    async def __aexit__(self, *_: object) -> None:
        # A library may swallow one cancellation while it tidies a connection.
        while self._tasks:
            for task in self._tasks:
                task.cancel()
            await asyncio.wait(self._tasks, timeout=0.1)
        await self.parts.aclose()

    def spawn(self, work: Coroutine[Any, Any, object]) -> asyncio.Task[object]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._reap)
        return task

    def repeat(self, step: Callable[[], Awaitable[object]], every_s: float) -> asyncio.Event:
        """Runs `step` for ever, whatever it raises. Setting the event brings the next run on."""
        wanted = asyncio.Event()

        async def loop() -> None:
            failing = False
            while True:
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(every_s):
                        await wanted.wait()
                wanted.clear()
                try:
                    await step()
                    failing = False
                except Exception as error:
                    if not failing:
                        _report(step.__qualname__, error)
                    failing = True

        self.spawn(loop())
        return wanted

    def _reap(self, task: asyncio.Task[Any]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            _report(repr(task.get_coro()), error)


def _report(what: str, error: BaseException) -> None:
    if isinstance(error, UNREACHABLE):
        logger.warning("%s will be tried again: %r", what, error)
    else:
        logger.error("%s failed", what, exc_info=error)
