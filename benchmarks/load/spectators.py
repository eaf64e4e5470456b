"""The time from sending a move until the last of 1,000 spectators has it."""

import asyncio
import statistics
from typing import Any

from benchmarks.comparison import in_words, ratio, spread
from benchmarks.load import contest
from benchmarks.load.contest import compare, contenders
from benchmarks.load.moves import warm_up
from benchmarks.load.table import Server, seated, until
from benchmarks.scratch_site import scratch_site

SPECTATORS = 1_000
MOVES = 20
GAP_S = 0.1

add_arguments = contest.add_arguments


async def watch(server: Server) -> float:
    """The median of the moves, in milliseconds."""
    took_ms: list[float] = []
    async with seated(server, 1, spectators=SPECTATORS) as (table,):
        table.on_moved = lambda _table, took_s: took_ms.append(took_s * 1000)
        for _ in range(MOVES):
            await asyncio.sleep(GAP_S)
            table.move()
            await until(lambda: not table.is_moving)
    return round(statistics.median(took_ms), 2)


def measure(rounds: int, alone: bool) -> dict[str, Any]:
    with scratch_site(1) as site, contenders(site, alone) as servers:
        samples = compare({name: (each, watch) for name, each in servers.items()}, warm_up, rounds)
    peers = [name for name in samples if name != "ours"]
    return {
        "ms": {name: spread(taken) for name, taken in samples.items()},
        "ratios": {name: ratio(samples[name], samples["ours"]) for name in peers},
    }


def describe(figures: dict[str, Any]) -> str:
    times = (f"{name}: {in_words(each, 1)} ms" for name, each in figures["ms"].items())
    ratios = (f"{name} / ours: {in_words(each, 2)}" for name, each in figures["ratios"].items())
    return "\n".join([*times, *ratios])
