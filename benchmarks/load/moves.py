"""Moves a second at saturation: every table moves again as soon as both players saw the last."""

import asyncio
import contextlib
import time
from typing import Any, NamedTuple

from benchmarks.comparison import in_words, ratio, spread
from benchmarks.load import contest
from benchmarks.load.contest import compare, contenders
from benchmarks.load.table import Server, Table, seated
from benchmarks.scratch_site import scratch_site

TABLES = 200
MOST_S = 8

add_arguments = contest.add_arguments


class Sample(NamedTuple):
    moves_a_second: int
    server_cpu_ms: float
    """For each move."""
    client_cpu_ms: float


async def saturate(server: Server, count: int = TABLES) -> Sample:
    """Stops early when a tenth of the matches have ended, lest the server run short of work."""
    enough = asyncio.Event()
    ended: list[Table] = []

    def go_on(table: Table, _took_s: float) -> None:
        if table.is_over:
            ended.append(table)
            if len(ended) * 10 >= count:
                enough.set()
        elif not enough.is_set():
            table.move()

    async with seated(server, count) as tables:
        before = time.perf_counter(), server.cpu_s(), time.process_time()
        for table in tables:
            table.on_moved = go_on
            table.move()
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(enough.wait(), MOST_S)
        enough.set()
        after = time.perf_counter(), server.cpu_s(), time.process_time()
        moves = sum(table.moves for table in tables)
    wall_ms, server_ms, client_ms = (
        (end - start) * 1000 / moves for start, end in zip(before, after, strict=True)
    )
    return Sample(round(1000 / wall_ms), round(server_ms, 3), round(client_ms, 3))


async def warm_up(server: Server) -> None:
    await saturate(server, count=20)


def measure(rounds: int, alone: bool, web_processes: int = 1) -> dict[str, Any]:
    with scratch_site(web_processes) as site, contenders(site, alone) as servers:
        entries = {name: (server, saturate) for name, server in servers.items()}
        samples = compare(entries, warm_up, rounds)
    rates = {name: [one.moves_a_second for one in taken] for name, taken in samples.items()}
    return {
        **{name: spread(taken)["median"] for name, taken in rates.items()},
        "spreads": {
            name: dict(zip(Sample._fields, map(spread, zip(*taken, strict=True)), strict=True))
            for name, taken in samples.items()
        },
        "ratios": {name: ratio(rates["ours"], rates[name]) for name in rates if name != "ours"},
    }


def describe(figures: dict[str, Any]) -> str:
    rates = (
        f"{name}: {in_words(each['moves_a_second'])} moves a second; CPU for a move "
        f"{each['server_cpu_ms']['median']} ms, and {each['client_cpu_ms']['median']} ms in clients"
        for name, each in figures["spreads"].items()
    )
    ratios = (f"ours / {name}: {in_words(each, 2)}" for name, each in figures["ratios"].items())
    return "\n".join([*rates, *ratios])
