"""The memory that 10,000 idle sockets take on one web process, and whether churn adds to it."""

import argparse
import asyncio
import sys
import time
from collections import deque
from collections.abc import Sequence
from typing import Any

import msgspec
import psutil
import uvloop

from benchmarks.delay_proxy import LOOPBACK
from benchmarks.load.link import Link
from benchmarks.load.table import few_at_once
from benchmarks.scratch_django import use_site
from benchmarks.scratch_site import ScratchSite, scratch_site
from benchmarks.suite import Spoiled
from config.commands import whole_number
from config.process import allow_many_files
from games.registry import get_game

SOCKETS = 10_000
WATCHED_MATCHES = 100
REPLACED_A_SECOND = 50

Visit = tuple[str, str]
"""A socket's path, and the token that opens it."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--minutes", type=whole_number(1, 10), default=10, help="of churn")
    parser.add_argument(
        "--sockets", type=whole_number(200, SOCKETS), default=SOCKETS, help="fewer, for a look"
    )


def measure(minutes: int, sockets: int) -> dict[str, Any]:
    allow_many_files()
    with scratch_site(1) as site:
        use_site(site.environment)
        return uvloop.run(_hold(site, _visits(sockets), minutes))


def describe(figures: dict[str, Any]) -> str:
    return (
        f"{figures['sockets']:,} sockets take {figures['kb_each']} KB each.\n"
        f"MB after each minute in which {60 * REPLACED_A_SECOND:,} were replaced: "
        f"{', '.join(map(str, figures['mb_by_minute']))}\n"
        f"Idle, they cost {figures['idle_cpu_share']:.1%} of a core."
    )


def _visits(sockets: int) -> list[Visit]:
    """Each player is signed in, and has both the personal socket and that of a match to watch."""
    from benchmarks.big_event import create_accounts
    from tournaments.matches.lobby import open_casual_table
    from tournaments.players.tokens import issue_token

    players = create_accounts(sockets // 2 + WATCHED_MATCHES, "idle")
    hosts, viewers = players[:WATCHED_MATCHES], players[WATCHED_MATCHES:]
    matches = [
        open_casual_table(host, get_game("bee-careful"), ["me", "open"], {}) for host in hosts
    ]
    return [
        (path, token)
        for number, token in enumerate(map(issue_token, viewers))
        for path in ("notices", f"matches/{matches[number % len(matches)].pk}")
    ]


async def _hold(site: ScratchSite, visits: Sequence[Visit], minutes: int) -> dict[str, Any]:
    web = psutil.Process(site.children[0].process.pid)

    async def visit(path: str, token: str) -> Link:
        return await Link.open(f"ws://{LOOPBACK}:{site.ports[0]}/ws/{path}/", _answer_pings, token)

    def resident_kb(links: Sequence[Link]) -> float:
        if lost := sum(not link.is_open for link in links):
            raise Spoiled(f"The site closed {lost} idle sockets.")
        return web.memory_info().rss / 1024

    await asyncio.sleep(5)
    empty_kb = resident_kb([])
    links = deque(await few_at_once(visit(*each) for each in visits))
    await asyncio.sleep(10)
    cpu_before_s = sum(web.cpu_times()[:2])
    await asyncio.sleep(20)
    idle_cpu_share = (sum(web.cpu_times()[:2]) - cpu_before_s) / 20
    by_minute_kb = [resident_kb(links)]

    began_s, turns = time.monotonic(), deque(visits)
    for second in range(1, minutes * 60 + 1):
        for _ in range(REPLACED_A_SECOND):
            links.popleft().close()
            links.append(await visit(*turns[0]))
            turns.rotate(-1)
        await asyncio.sleep(began_s + second - time.monotonic())
        if second % 60 == 0:
            by_minute_kb.append(resident_kb(links))
            print(f"{second // 60} min: {by_minute_kb[-1] / 1024:.1f} MB", file=sys.stderr)
    for link in links:
        link.close()
    return {
        "sockets": len(visits),
        "kb_each": round((max(by_minute_kb) - empty_kb) / len(visits), 1),
        "empty_mb": round(empty_kb / 1024, 1),
        "mb_by_minute": [round(kb / 1024, 1) for kb in by_minute_kb],
        "idle_cpu_share": round(idle_cpu_share, 3),
    }


def _answer_pings(link: Link, text: bytes) -> None:
    if (message := msgspec.json.decode(text))["type"] == "ping":
        link.send(msgspec.json.encode({"type": "pong", "n": message["n"]}))
