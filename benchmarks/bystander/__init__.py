"""A bystander's pages and moves, while a visitor has 16 tabs on a large event's costly things."""

import argparse
import asyncio
import sys
import time
from collections.abc import Iterator
from itertools import count
from typing import Any

import psutil
from psycopg import AsyncConnection

from benchmarks.bystander.costly import Costly, Subject, costly_things, fetch, request
from benchmarks.comparison import percentile
from benchmarks.load.ours import Ours
from benchmarks.load.table import Table, seated
from benchmarks.scratch_django import use_site
from benchmarks.scratch_site import ScratchSite, scratch_site
from config.commands import whole_number

TABS = 16
TABLES = 6
REST_S = 0.04
"""Between two of the bystander's pages, and between two moves."""
_RENAME_SQL = "UPDATE players_player SET name = md5(name)::char(12) WHERE user_id = 2"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--entrants", type=whole_number(20, 2000), default=2000, metavar="N")
    parser.add_argument(
        "--seconds", type=whole_number(1, 8), default=4, metavar="N", help="for each thing"
    )


class Trial:
    def __init__(self, site: ScratchSite, database: AsyncConnection, seconds: int) -> None:
        self._port, self._server = site.ports[0], Ours(site)
        self._web = psutil.Process(site.children[0].process.pid)
        self._database, self._seconds = database, seconds

    async def first_and_second_ms(self, asked: bytes) -> list[int]:
        await self._database.execute(_RENAME_SQL)
        took_ms = []
        for _ in range(2):
            await self._until_quiet()
            took_ms.append(round(await self._time(asked)))
        return took_ms

    async def beside(self, thing: Costly) -> dict[str, Any]:
        """The bystander is timed alone just before, since a machine's speed drifts."""
        await self._until_quiet()
        async with seated(self._server, TABLES) as tables, asyncio.TaskGroup() as group:
            alone, sent = await self._waits(tables, self._seconds / 2), count()
            chores = [self._reload(thing, sent) for _ in range(TABS)]
            chores += [self._keep_changing()] if thing.keeps_changing else []
            going_on = [group.create_task(chore) for chore in chores]
            beside = await self._waits(tables, self._seconds)
            for task in going_on:
                task.cancel()
        return {"alone": alone, "beside": beside, "answered": next(sent) - TABS}

    async def _waits(self, tables: list[Table], seconds: float) -> dict[str, float]:
        before_s, begun_s = self._server.cpu_s(), time.perf_counter()
        pages, moves = await asyncio.gather(
            self._browse(begun_s + seconds), _play(tables, begun_s + seconds)
        )
        busy = (self._server.cpu_s() - before_s) / (time.perf_counter() - begun_s)
        return {"web_cpu_percent": round(busy * 100)} | {
            f"{name}_p{percent}_ms": round(percentile(took_ms, percent), 1)
            for name, took_ms in (("page", pages), ("move", moves))
            for percent in (50, 95)
        }

    async def _reload(self, thing: Costly, sent: Iterator[int]) -> None:
        while True:
            await fetch(self._port, thing.request(next(sent)))

    async def _keep_changing(self) -> None:
        while True:
            await self._database.execute(_RENAME_SQL)
            await asyncio.sleep(0.5)

    async def _browse(self, until_s: float) -> list[float]:
        took_ms = []
        while time.perf_counter() < until_s:
            await asyncio.sleep(REST_S)
            took_ms.append(await self._time(request("/")))
        return took_ms

    async def _time(self, asked: bytes) -> float:
        begun_s = time.perf_counter()
        await fetch(self._port, asked)
        return (time.perf_counter() - begun_s) * 1000

    async def _until_quiet(self) -> None:
        """A request whose tab was closed may still be at work."""

        def cpu_s() -> float:
            return sum(sum(one.cpu_times()[:2]) for one in (self._web, *self._web.children()))

        while True:
            before_s = cpu_s()
            await asyncio.sleep(0.3)
            if cpu_s() - before_s < 0.03:
                return


async def _play(tables: list[Table], until_s: float) -> list[float]:
    moved, took_ms = asyncio.Queue[float](), list[float]()
    while time.perf_counter() < until_s:
        await asyncio.sleep(REST_S)
        table = tables[len(took_ms) % len(tables)]
        table.on_moved = lambda _table, took_s: moved.put_nowait(took_s * 1000)
        table.move()
        took_ms.append(await moved.get())
    return took_ms


async def _try_each(site: ScratchSite, subject: Subject, seconds: int) -> dict[str, Any]:
    things, figures = costly_things(subject), dict[str, Any]()
    async with await AsyncConnection.connect(site.database_url, autocommit=True) as database:
        trial = Trial(site, database, seconds)
        await trial.first_and_second_ms(request("/"))
        for name, thing in things.items():
            fetches_ms = await trial.first_and_second_ms(thing.request(1))
            figures[name] = await trial.beside(thing) | {"fetches_ms": fetches_ms}
            print(f"{name}: {figures[name]}", file=sys.stderr, flush=True)
    return figures


def measure(entrants: int, seconds: int) -> dict[str, Any]:
    with scratch_site(1) as site:
        use_site(site.environment)
        from benchmarks.bystander.large_event import large_event

        return asyncio.run(_try_each(site, large_event(site.ports[0], entrants), seconds))


def describe(figures: dict[str, Any]) -> str:
    def lines(name: str, own: dict[str, Any]) -> Iterator[str]:
        first, second = own["fetches_ms"]
        yield f"{name}: first fetch {first:,} ms, second {second:,} ms; {own['answered']} answered"
        for key, alone in own["alone"].items():
            beside = own["beside"][key]
            yield f"  {key}: {alone:,} alone, {beside:,} beside the tabs ({beside / alone:.1f}x)"

    return "\n".join(line for name, own in figures.items() for line in lines(name, own))
