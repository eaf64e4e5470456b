"""A TCP proxy on loopback that makes a nearby server seem far away."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress

LOOPBACK = "127.0.0.1"


@asynccontextmanager
async def delay_proxy(server_port: int, round_trip_ms: float) -> AsyncIterator[int]:
    """Gives the port to connect to. Each direction takes half of the round trip."""
    delay_s = round_trip_ms / 2000
    connections: set[asyncio.Task[None]] = set()

    async def serve(from_client: asyncio.StreamReader, to_client: asyncio.StreamWriter) -> None:
        with closing(to_client):
            from_server, to_server = await asyncio.open_connection(LOOPBACK, server_port)
            await asyncio.gather(
                _relay(from_client, to_server, delay_s), _relay(from_server, to_client, delay_s)
            )

    def accept(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        connections.add(task := asyncio.create_task(serve(reader, writer)))
        task.add_done_callback(connections.discard)

    async with await asyncio.start_server(accept, LOOPBACK, 0) as proxy:
        try:
            yield proxy.sockets[0].getsockname()[1]
        finally:
            for task in connections:
                task.cancel()


async def _relay(
    reader: asyncio.StreamReader, writer: asyncio.StreamWriter, delay_s: float
) -> None:
    """Reading goes on while earlier bytes wait, so that delays overlap as they do on a wire."""
    now_s = asyncio.get_running_loop().time
    in_flight: asyncio.Queue[tuple[float, bytes]] = asyncio.Queue()

    async def take() -> None:
        with suppress(ConnectionError):
            while chunk := await reader.read(2**16):
                in_flight.put_nowait((now_s() + delay_s, chunk))
        in_flight.put_nowait((now_s() + delay_s, b""))

    async def deliver() -> None:
        with closing(writer):
            while True:
                due_s, chunk = await in_flight.get()
                await asyncio.sleep(due_s - now_s())
                if not chunk or writer.is_closing():
                    return
                writer.write(chunk)

    await asyncio.gather(take(), deliver())
