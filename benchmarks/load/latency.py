"""The time from sending a move until both players have it, at 100 moves a second."""

import asyncio
import time
from random import Random
from typing import Any, NamedTuple

from benchmarks.comparison import add_rounds, in_words, percentile, ratio, spread
from benchmarks.load.contest import Drill, compare, contenders
from benchmarks.load.moves import warm_up
from benchmarks.load.table import Server, Table, seated
from benchmarks.scratch_django import use_site
from benchmarks.scratch_site import scratch_site
from benchmarks.suite import Spoiled

MOVES_A_SECOND = 100
SECONDS = 15
TABLES = 50

add_arguments = add_rounds


class Sample(NamedTuple):
    p50_ms: float
    p99_ms: float


async def keep_pace(server: Server) -> Sample:
    """Moves fall due at random, as a crowd's do. A slow answer does not hold the next one back."""
    lots = Random(1)
    took_ms: list[float] = []
    async with seated(server, TABLES) as tables:
        rested = asyncio.Queue[Table]()

        def note(table: Table, took_s: float) -> None:
            took_ms.append(took_s * 1000)
            rested.put_nowait(table)

        for table in tables:
            table.on_moved = note
            rested.put_nowait(table)
        due_s = time.perf_counter()
        for _ in range(MOVES_A_SECOND * SECONDS):
            due_s += lots.expovariate(MOVES_A_SECOND)
            await asyncio.sleep(due_s - time.perf_counter())
            (await rested.get()).move()
        if time.perf_counter() - due_s > 1:
            raise Spoiled(f"A server did not keep up with {MOVES_A_SECOND} moves a second.")
    return Sample(*(round(percentile(took_ms, percent), 2) for percent in (50, 99)))


def measure(rounds: int) -> dict[str, Any]:
    with scratch_site(1) as site:
        use_site(site.environment)
        from benchmarks.load.bustle import Bustle

        bustle = Bustle(site)

        async def amid_bustle(server: Server) -> Sample:
            async with bustle.going_on():
                return await keep_pace(server)

        with contenders(site) as servers:
            entries: dict[str, tuple[Server, Drill[Sample]]] = {
                "ours": (servers["ours"], keep_pace),
                "ours_busy": (servers["ours"], amid_bustle),
                "peer_postgres": (servers["peer_postgres"], keep_pace),
            }
            samples = compare(entries, warm_up, rounds)
    p99 = {name: [one.p99_ms for one in taken] for name, taken in samples.items()}
    return {
        "p50_ms": {name: spread([one.p50_ms for one in taken]) for name, taken in samples.items()},
        "p99_ms": {name: spread(taken) for name, taken in p99.items()},
        "ratios": {name: ratio(p99[name], p99["peer_postgres"]) for name in ("ours", "ours_busy")},
    }


def describe(figures: dict[str, Any]) -> str:
    times = (
        f"{name}: p50 {in_words(figures['p50_ms'][name], 1)} ms, p99 {in_words(p99, 1)} ms"
        for name, p99 in figures["p99_ms"].items()
    )
    ratios = (
        f"p99 of {name} / peer_postgres: {in_words(each, 2)}"
        for name, each in figures["ratios"].items()
    )
    return "\n".join([*times, *ratios])
