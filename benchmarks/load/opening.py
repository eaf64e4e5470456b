"""A round opens, and every entrant's browser opens its table's socket on one web process."""

import argparse
import asyncio
import time
from collections.abc import Sequence
from typing import Any

import msgspec
import psutil
import uvloop

from benchmarks.delay_proxy import LOOPBACK
from benchmarks.load.link import Link
from benchmarks.load.table import until
from benchmarks.scratch_django import use_site
from benchmarks.scratch_site import scratch_site
from config.commands import whole_number
from config.process import allow_many_files

SOCKETS = 1_000

Seating = tuple[str, str]
"""A match, and the cookie of one of its players."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--sockets", type=whole_number(20, SOCKETS), default=SOCKETS, help="fewer, for a look"
    )


def measure(sockets: int) -> dict[str, Any]:
    allow_many_files()
    with scratch_site(1) as site:
        use_site(site.environment)
        web = psutil.Process(site.children[0].process.pid)
        return uvloop.run(_open_all(f"{LOOPBACK}:{site.ports[0]}", web, _seatings(sockets)))


def describe(figures: dict[str, Any]) -> str:
    return (
        f"{figures['sockets']:,} sockets all showed their match in play within "
        f"{figures['seconds']} s, at {figures['cpu_ms']} ms of the web process's CPU each."
    )


def _seatings(count: int) -> list[Seating]:
    from django.test import Client

    from benchmarks import big_event
    from tournaments.matches.models import Seat

    organizer, *entrants = big_event.create_accounts(count + 1, "entrant")
    cookies = {}
    for entrant in entrants:
        assert entrant.user
        browser = Client()
        browser.force_login(entrant.user)
        cookies[entrant.pk] = f"sessionid={browser.session.session_key}"
    event = big_event.schedule_event(organizer, entrants, {"format": "swiss"}, no_show_s=600)
    big_event.start_event(organizer, event.pk)
    seats = Seat.objects.filter(player__in=entrants).order_by("?")
    return [(seat.match_id, cookies[seat.player_id or 0]) for seat in seats]


async def _open_all(host: str, web: psutil.Process, seatings: Sequence[Seating]) -> dict[str, Any]:
    playing: set[Link] = set()

    def hear(link: Link, text: bytes) -> None:
        message = msgspec.json.decode(text)
        if message["type"] == "ping":
            link.send(msgspec.json.encode({"type": "pong", "n": message["n"]}))
        elif message["type"] == "state" and message["seat"] and message["status"] == "playing":
            playing.add(link)

    await asyncio.sleep(2)  # For the work that opening the round has caused.
    began_s, cpu_before_s = time.monotonic(), sum(web.cpu_times()[:2])
    links = await asyncio.gather(
        *(
            Link.open(f"ws://{host}/ws/matches/{match}/", hear, Cookie=key, Origin=f"http://{host}")
            for match, key in seatings
        )
    )
    await until(lambda: len(playing) == len(links))
    seconds, cpu_s = time.monotonic() - began_s, sum(web.cpu_times()[:2]) - cpu_before_s
    for link in links:
        link.close()
    return {
        "sockets": len(links),
        "seconds": round(seconds, 1),
        "cpu_ms": round(cpu_s * 1000 / len(links), 2),
    }
