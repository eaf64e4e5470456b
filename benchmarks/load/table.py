"""What a benchmark needs of a server, and of a match of two on it."""

import asyncio
import time
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import AbstractContextManager, asynccontextmanager
from typing import Any, Protocol, TypeVar

from benchmarks.load.link import PATIENCE_S, Link
from benchmarks.suite import Spoiled

AT_ONCE = 8

T = TypeVar("T")


class Table(ABC):
    """One move is under way at a time. It counts once every socket on the match has seen it."""

    def __init__(self, match_id: str) -> None:
        self.match_id = match_id
        self.links: list[Link] = []
        self.moves = 0
        self.is_moving = False
        self.is_over = False
        self.complaint = ""
        self.on_moved: Callable[[Table, float], None] = lambda _table, _took_s: None
        self._sent_at_s = 0.0
        self._number = 0
        """Of the latest state that anyone has seen."""
        self._seen_by: set[Link] = set()
        self._awaited: int | None = None
        """The number of the state that the move under way makes, once that is known."""

    @property
    def is_in_step(self) -> bool:
        return len(self._seen_by) == len(self.links)

    def move(self) -> None:
        self.is_moving = True
        self._awaited = None
        self._sent_at_s = time.perf_counter()
        self._send_move()

    def _saw(self, link: Link, number: int) -> None:
        if number > self._number:
            self._number, self._seen_by = number, set()
        if number == self._number:
            self._seen_by.add(link)
        self._count_if_seen()

    def _await(self, number: int) -> None:
        self._awaited = number
        self._count_if_seen()

    def _count_if_seen(self) -> None:
        has_come = self._awaited is not None and self._number >= self._awaited
        if self.is_moving and has_come and self.is_in_step:
            self.is_moving = False
            self.moves += 1
            self.on_moved(self, time.perf_counter() - self._sent_at_s)

    @abstractmethod
    async def connect(self) -> None:
        """Afterwards one of the players may move."""

    @abstractmethod
    def _send_move(self) -> None: ...

    @abstractmethod
    async def add_spectator(self) -> None: ...


class Server(Protocol):
    def awake(self) -> AbstractContextManager[None]:
        """Outside this it is frozen, so that it takes nothing from the one being measured."""

    def cpu_s(self) -> float:
        """Used so far by the processes that hold its sockets."""

    async def open_table(self, number: int) -> Table: ...

    async def logged_moves(self, tables: Sequence[Any]) -> int: ...

    async def close_table(self, table: Any) -> None: ...


@asynccontextmanager
async def seated(server: Server, count: int, spectators: int = 0) -> AsyncIterator[list[Table]]:
    """New tables. Afterwards, the moves counted at them must be those in the server's log."""
    tables = await few_at_once(server.open_table(number) for number in range(count))
    try:
        # Only now, since a match's first clock starts when its players connect.
        await few_at_once(table.connect() for table in tables)
        await few_at_once(table.add_spectator() for table in tables for _ in range(spectators))
        await until(lambda: all(table.is_in_step for table in tables))
        await asyncio.sleep(1)  # For the work that opening the matches has caused.
        yield tables
        await until(lambda: not any(each.is_moving and not each.complaint for each in tables))
        if complaint := next((table.complaint for table in tables if table.complaint), None):
            raise Spoiled(complaint)
        counted, logged = sum(table.moves for table in tables), await server.logged_moves(tables)
        if counted != logged:
            raise Spoiled(f"The clients counted {counted} moves, but the log holds {logged}.")
        await few_at_once(server.close_table(table) for table in tables)
    finally:
        for link in (link for table in tables for link in table.links):
            link.close()
    await asyncio.sleep(2)  # For the work that ending the matches has caused.


async def few_at_once(steps: Iterable[Awaitable[T]]) -> list[T]:
    turn = asyncio.Semaphore(AT_ONCE)

    async def in_turn(step: Awaitable[T]) -> T:
        async with turn:
            return await step

    return await asyncio.gather(*map(in_turn, steps))


async def until(is_done: Callable[[], bool]) -> None:
    give_up_s = time.monotonic() + PATIENCE_S
    while not is_done():
        if time.monotonic() > give_up_s:
            raise Spoiled(f"A server did not answer within {PATIENCE_S} s.")
        await asyncio.sleep(0.005)
