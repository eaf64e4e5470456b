"""A proxy on loopback that fails as a hall's router does: it tells neither side."""

import asyncio
import threading
from collections.abc import Coroutine, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from benchmarks.faults.compose import LOOPBACK


class Router:
    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self.ports: list[int] = []
        """One for each of the servers' ports."""
        self._loop = loop
        self._is_cut = False
        self._servers: list[asyncio.Server] = []
        self._ends: set[asyncio.StreamWriter] = set()
        self._connections: set[asyncio.Task[None]] = set()

    @contextmanager
    def cut(self) -> Iterator[None]:
        """No byte passes, and no close. Afterwards it has forgotten every connection."""
        self._is_cut = True
        try:
            yield
        finally:
            self.run(self._restart())

    def run(self, work: Coroutine[Any, Any, None]) -> None:
        asyncio.run_coroutine_threadsafe(work, self._loop).result()

    async def open(self, server_ports: Sequence[int]) -> None:
        for port in server_ports:
            self._servers.append(
                await asyncio.start_server(partial(self._accept, port), LOOPBACK, 0)
            )
            self.ports.append(self._servers[-1].sockets[0].getsockname()[1])

    async def close(self) -> None:
        for server in self._servers:
            server.close()
        await self._restart()

    async def _restart(self) -> None:
        for task in (connections := list(self._connections)):
            task.cancel()
        ends, self._ends, self._is_cut = self._ends, set(), False
        for end in ends:
            end.transport.abort()
        await asyncio.gather(*connections, return_exceptions=True)

    def _accept(
        self, port: int, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
    ) -> None:
        self._ends.add(writer)
        if not self._is_cut:
            self._connections.add(task := asyncio.create_task(self._serve(port, reader, writer)))
            task.add_done_callback(self._connections.discard)

    async def _serve(
        self, port: int, from_client: asyncio.StreamReader, to_client: asyncio.StreamWriter
    ) -> None:
        try:
            from_server, to_server = await asyncio.open_connection(LOOPBACK, port)
        except OSError:
            self._hang_up(to_client)
            return
        self._ends.add(to_server)
        await asyncio.gather(
            self._relay(from_client, to_server), self._relay(from_server, to_client)
        )

    async def _relay(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(OSError):
            while chunk := await reader.read(2**16):
                if not (self._is_cut or writer.is_closing()):
                    writer.write(chunk)
        self._hang_up(writer)

    def _hang_up(self, end: asyncio.StreamWriter) -> None:
        if not self._is_cut:
            self._ends.discard(end)
            end.close()


@contextmanager
def running_router(server_ports: Sequence[int]) -> Iterator[Router]:
    loop = asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever, name="router")
    thread.start()
    router = Router(loop)
    try:
        router.run(router.open(server_ports))
        yield router
    finally:
        router.run(router.close())
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()
