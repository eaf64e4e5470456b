"""Lets many coroutines share one trip to PostgreSQL or Redis, without making a lone one wait."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

from tournaments.core.background import UNREACHABLE, Service

BATCH = 200

Q = TypeVar("Q")
A = TypeVar("A")


class Batcher(Generic[Q, A]):
    """What is asked while one batch is under way goes together in the next."""

    def __init__(self, owner: Service, run: Callable[[list[Q]], Awaitable[Sequence[A]]]) -> None:
        self._owner, self._run = owner, run
        self._waiting: list[tuple[Q, asyncio.Future[A]]] = []
        self._is_running = False

    async def ask(self, question: Q) -> A:
        answer: asyncio.Future[A] = asyncio.get_running_loop().create_future()
        self._waiting.append((question, answer))
        if not self._is_running:
            self._is_running = True
            self._owner.spawn(self._answer_all())
        return await answer

    async def _answer_all(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting[:BATCH], self._waiting[BATCH:]
            await self._answer(batch)
        self._is_running = False

    async def _answer(self, batch: list[tuple[Q, asyncio.Future[A]]]) -> None:
        try:
            results = await self._run([question for question, _ in batch])
        except Exception as error:
            # One bad or locked row must not fail the others, but a lost connection fails them all.
            is_lost = isinstance(error, UNREACHABLE) and not getattr(error, "sqlstate", None)
            for question, answer in batch:
                if len(batch) > 1 and not is_lost:
                    self._owner.spawn(self._answer([(question, answer)]))
                elif not answer.done():
                    answer.set_exception(error)
        else:
            for (_, answer), result in zip(batch, results, strict=True):
                if not answer.done():
                    answer.set_result(result)
