"""All the scripted players, on an event loop and a thread of their own."""

import asyncio
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from random import Random

from benchmarks.faults.client import Client, Orders
from benchmarks.faults.reconnecting_socket import ReconnectingSocket
from benchmarks.suite import Spoiled


class Crowd:
    def __init__(self, ports: Sequence[int], tokens: Sequence[str], seed: int) -> None:
        self.tokens = tokens
        self.orders = Orders()
        self._ports = ports
        self._seed = seed
        self._clients: dict[tuple[str, int], Client] = {}
        self._connections: list[ReconnectingSocket] = []
        self._loop = asyncio.new_event_loop()
        self._is_over = asyncio.Event()
        self._failure: Exception | None = None

    @property
    def clients(self) -> dict[tuple[str, int], Client]:
        """By match and seat."""
        if self._failure:
            raise Spoiled(f"A scripted player has failed: {self._failure!r}") from self._failure
        return dict(self._clients)

    def spread_out(self) -> None:
        """Whoever has fled to the other web process reconnects, so that tables are split again."""
        for connection in list(self._connections):
            if (socket := connection.socket) and not connection.is_at_home:
                asyncio.run_coroutine_threadsafe(socket.close(), self._loop)

    @contextmanager
    def playing(self) -> Iterator[None]:
        thread = threading.Thread(target=self._run, name="crowd")
        thread.start()
        try:
            yield
        finally:
            if thread.is_alive():
                self._loop.call_soon_threadsafe(self._is_over.set)
            thread.join()

    def _run(self) -> None:
        try:
            with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
                runner.run(self._play())
        except Exception as error:
            self._failure = error

    async def _play(self) -> None:
        async with asyncio.TaskGroup() as group:
            players = [group.create_task(self._attend(n)) for n in range(len(self.tokens))]
            await self._is_over.wait()
            for player in players:
                player.cancel()

    async def _attend(self, number: int) -> None:
        """Goes to every table that the personal socket names."""
        token, luck = self.tokens[number], Random(f"{self._seed}/{number}")
        async with asyncio.TaskGroup() as tables:
            async for message in self._connection(number, "/ws/notices/", token, luck).messages():
                if message["type"] != "seated":
                    continue
                match_id, seat = message["match"], message["seat"]
                if (match_id, seat) not in self._clients:
                    connection = self._connection(seat, f"/ws/matches/{match_id}/", token, luck)
                    self._clients[match_id, seat] = Client(match_id, connection, self.orders, luck)
                    tables.create_task(self._clients[match_id, seat].play())

    def _connection(self, number: int, path: str, token: str, luck: Random) -> ReconnectingSocket:
        home = number % len(self._ports)
        self._connections.append(
            ReconnectingSocket([*self._ports[home:], *self._ports[:home]], path, token, luck)
        )
        return self._connections[-1]
