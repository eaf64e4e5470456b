"""A round calls every entrant's browser, and each goes to its table on one web process."""

import argparse
import asyncio
import json
import random
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import psutil
import uvloop

from benchmarks.hall.browser import Browser
from benchmarks.load.link import Link
from benchmarks.scratch_django import use_site
from benchmarks.scratch_site import scratch_site
from benchmarks.suite import Spoiled
from config.commands import whole_number
from config.process import allow_many_files

BROWSERS = 1_000
PATIENCE_S = 180
CALM_S = 3
"""For the site to be done with what came before."""
WATCH_ANEW_S = (3, 15)
"""As in `js/live.js`."""
SMALL_FILE = "/static/js/types.js"
"""The event loop serves it alone, as it does a move."""
WAYS = {"in_place": "From the event's page", "loading": "If all must load the page"}


class Entrant:
    """Does what `js/notices.js` and `js/next-table.js` do, without the pause before a load."""

    def __init__(self, browser: Browser, event_id: str, is_in_place: bool) -> None:
        self._browser, self._event_id, self._is_in_place = browser, event_id, is_in_place
        self._call: asyncio.Future[dict[str, Any]] = asyncio.Future()
        self._has_state = asyncio.Event()
        self._links: list[Link] = []
        self.called_at_s = 0.0

    async def wait_on_the_event_page(self) -> None:
        self._notices = await self._listen(f"/ws/notices/?watch=event:{self._event_id}")
        if self._is_in_place:
            blank = await self._browser.get(
                f"/events/{self._event_id}/next-table/", {"X-Refresh": "1"}
            )
            blank.find('id="stage"')

    async def go_when_called(self) -> float:
        """Gives the moment at which the table's socket had sent its state."""
        call = await self._call
        self.called_at_s, self._match_id = time.monotonic(), call["facts"]["match"]
        table = partial(self._listen, f"/ws/matches/{self._match_id}/")
        if self._is_in_place:
            await table()
            self._later = asyncio.create_task(self._watch_anew(random.uniform(*WATCH_ANEW_S)))
        else:
            self._notices.close()
            (await self._browser.get(call["path"])).find('id="stage"')
            await asyncio.gather(
                self._listen(f"/ws/notices/?watch=match:{self._match_id}"), table()
            )
        await self._has_state.wait()
        if self._is_in_place:
            self._notices.send(json.dumps({"type": "seen", "id": call["id"]}).encode())
        return time.monotonic()

    def leave(self) -> None:
        if self._is_in_place:
            self._later.cancel()
        for link in self._links:
            if link.is_open:
                link.close()

    async def _watch_anew(self, after_s: float) -> None:
        await asyncio.sleep(after_s)
        self._notices.close()
        self._notices = await self._listen(f"/ws/notices/?watch=match:{self._match_id}")

    async def _listen(self, path: str) -> Link:
        self._links.append(link := await self._browser.listen(path, self._hear))
        return link

    def _hear(self, link: Link, text: bytes) -> None:
        message = json.loads(text)
        if message["type"] == "ping":
            link.send(json.dumps({"type": "pong", "n": message["n"]}).encode())
        elif message["type"] == "state" and message["seat"]:
            self._has_state.set()
        elif message["type"] == "notice" and message["kind"] == "seated" and not self._call.done():
            self._call.set_result(message)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--browsers", type=whole_number(20, BROWSERS), default=BROWSERS, help="fewer, for a look"
    )


def measure(browsers: int) -> dict[str, Any]:
    allow_many_files()
    with scratch_site(1) as site:
        use_site(site.environment)
        web = psutil.Process(site.children[0].process.pid)
        return {"browsers": browsers} | {
            way: _round(site.ports[0], web, browsers, way) for way in WAYS
        }


def describe(figures: dict[str, Any]) -> str:
    return "\n".join(
        f"{words}: the last of {figures['browsers']:,} was at its table after {one['seconds']} s"
        f" (half after {one['median_s']} s), at {one['cpu_ms']} ms of the web process's CPU each."
        f" Meanwhile a small file took {one['longest_stall_ms']} ms at most."
        for way, words in WAYS.items()
        if (one := figures[way])
    )


def _round(port: int, web: psutil.Process, count: int, way: str) -> dict[str, Any]:
    from django.db import connection
    from django.test import Client

    from benchmarks import big_event

    organizer, *players = big_event.create_accounts(count + 1, way)
    browsers = []
    for player in players:
        assert player.user
        client = Client()
        client.force_login(player.user)
        browsers.append(Browser(port, {one.key: one.value for one in client.cookies.values()}))
    event = big_event.schedule_event(organizer, players, {"format": "swiss"}, no_show_s=600)

    def open_round() -> float:
        big_event.start_event(organizer, event.pk)
        connection.close()
        return time.monotonic()

    async def rush() -> dict[str, Any]:
        entrants = [Entrant(browser, event.pk, way == "in_place") for browser in browsers]
        return await asyncio.wait_for(_rush(entrants, open_round, Browser(port), web), PATIENCE_S)

    try:
        figures = uvloop.run(rush())
    except TimeoutError:
        raise Spoiled(f"Not everyone was at a table within {PATIENCE_S} s.") from None
    big_event.end_matches(big_event.running_matches(event.pk), random.Random(1))
    return figures


async def _rush(
    entrants: Sequence[Entrant],
    open_round: Callable[[], float],
    bystander: Browser,
    web: psutil.Process,
) -> dict[str, Any]:
    for first in range(0, len(entrants), 20):
        await asyncio.gather(
            *(one.wait_on_the_event_page() for one in entrants[first : first + 20])
        )
    await asyncio.sleep(CALM_S)
    cpu_before_s, stalls_s = sum(web.cpu_times()[:2]), [0.0]
    arrivals = asyncio.gather(*(one.go_when_called() for one in entrants))
    opened_at_s = await asyncio.to_thread(open_round)
    while not arrivals.done():
        asked_at_s = time.monotonic()
        await bystander.get(SMALL_FILE)
        stalls_s.append(time.monotonic() - asked_at_s)
        await asyncio.wait([arrivals], timeout=0.1)
    cpu_s = sum(web.cpu_times()[:2]) - cpu_before_s
    # A worker may open the round before this process does.
    began_s = min(opened_at_s, *(one.called_at_s for one in entrants))
    waits_s = sorted(at_s - began_s for at_s in await arrivals)
    for one in entrants:
        one.leave()
    return {
        "seconds": round(waits_s[-1], 2),
        "median_s": round(waits_s[len(waits_s) // 2], 2),
        "cpu_ms": round(cpu_s * 1000 / len(entrants), 1),
        "longest_stall_ms": round(max(stalls_s) * 1000),
    }
