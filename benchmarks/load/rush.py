"""A round opens, and every entrant's browser asks one web process for its table's page at once."""

import argparse
import asyncio
import time
from collections.abc import Sequence
from typing import Any

import psutil
import uvloop

from benchmarks.delay_proxy import LOOPBACK
from benchmarks.scratch_django import use_site
from benchmarks.scratch_site import scratch_site
from benchmarks.suite import Spoiled
from config.commands import whole_number
from config.process import allow_many_files

BROWSERS = 1_000
SMALL_FILE = "/static/js/types.js"
"""The event loop serves it alone, as it does a move."""

Visit = tuple[str, str]
"""A path, and the cookie that goes with it."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--browsers", type=whole_number(20, BROWSERS), default=BROWSERS, help="fewer, for a look"
    )


def measure(browsers: int) -> dict[str, Any]:
    allow_many_files()
    with scratch_site(1) as site:
        use_site(site.environment)
        web = psutil.Process(site.children[0].process.pid)
        return uvloop.run(_rush(site.ports[0], web, _visits(browsers)))


def describe(figures: dict[str, Any]) -> str:
    return (
        f"{figures['browsers']:,} browsers all had their page within {figures['seconds']} s,"
        f" at {figures['cpu_ms']} ms of the web process's CPU each.\n"
        f"Meanwhile a small file took {figures['longest_stall_ms']} ms at most."
    )


def _visits(browsers: int) -> list[Visit]:
    from django.test import Client

    from benchmarks import big_event
    from tournaments.matches.models import Seat

    organizer, *entrants = big_event.create_accounts(browsers + 1, "entrant")
    cookies = {}
    for entrant in entrants:
        assert entrant.user
        browser = Client()
        browser.force_login(entrant.user)
        cookies[entrant.pk] = "; ".join(f"{c.key}={c.value}" for c in browser.cookies.values())
    event = big_event.schedule_event(organizer, entrants, {"format": "swiss"}, no_show_s=600)
    big_event.start_event(organizer, event.pk)
    seats = Seat.objects.select_related("match")
    return [(seat.match.get_absolute_url(), cookies[seat.player_id or 0]) for seat in seats]


async def _rush(port: int, web: psutil.Process, visits: Sequence[Visit]) -> dict[str, Any]:
    await _fetch(port, *visits[0])
    began_s, cpu_before_s = time.monotonic(), sum(web.cpu_times()[:2])
    pages = asyncio.gather(*(_fetch(port, *visit) for visit in visits))
    stalls_s = []
    while not pages.done():
        await asyncio.wait([pages], timeout=0.1)
        stalls_s.append(await _fetch(port, SMALL_FILE))
    await pages
    return {
        "browsers": len(visits),
        "seconds": round(time.monotonic() - began_s, 1),
        "cpu_ms": round((sum(web.cpu_times()[:2]) - cpu_before_s) * 1000 / len(visits), 1),
        "longest_stall_ms": round(max(stalls_s) * 1000),
    }


async def _fetch(port: int, path: str, cookie: str = "") -> float:
    """Gives the seconds that it took. A full client would take a core from the site."""
    began_s = time.monotonic()
    reader, writer = await asyncio.open_connection(LOOPBACK, port)
    headers = f"Host: {LOOPBACK}:{port}\r\nCookie: {cookie}\r\nConnection: close"
    writer.write(f"GET {path} HTTP/1.1\r\n{headers}\r\n\r\n".encode())
    answer = await reader.read()
    writer.close()
    if not answer.startswith(b"HTTP/1.1 200"):
        raise Spoiled(f"{path} was answered with {answer[:40]!r}.")
    return time.monotonic() - began_s
