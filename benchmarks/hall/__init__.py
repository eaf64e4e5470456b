"""A hall of guests scans the join code, checks in, and then reports its scores all at once."""

import argparse
import asyncio
import sys
import time
from collections import defaultdict
from collections.abc import Awaitable, Sequence
from datetime import timedelta
from typing import Any, NamedTuple

import psutil
import uvloop

from benchmarks.comparison import percentile
from benchmarks.hall.browser import Browser, Page
from benchmarks.hall.open_page import OpenPage, Refresh
from benchmarks.scratch_django import use_site
from benchmarks.scratch_site import scratch_site
from benchmarks.suite import Spoiled
from config.commands import whole_number
from config.process import allow_many_files

GUESTS = 300
SCANS_A_SECOND = 10
READING_S = 2
"""Between a page and the tap on its button. It is not counted."""
WALKS_A_SECOND = 20
"""How fast players get to their tables' pages."""
STEPS = {
    "join": "Scan to event page",
    "check_in": "Check-in",
    "report": "Report, from tap to page",
    "control_room": "Control room, meanwhile",
}


class Setting(NamedTuple):
    event_id: str
    join_code: str
    organizer_cookies: dict[str, str]
    members: dict[str, dict[str, str]]
    """The cookies of the accounts that are entered last, by name, to fill 200 tables."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--guests", type=whole_number(6, GUESTS), default=GUESTS, help="fewer, for a look"
    )


def measure(guests: int) -> dict[str, Any]:
    allow_many_files()
    with scratch_site(1) as site:
        use_site(site.environment)
        web = psutil.Process(site.children[0].process.pid)
        guests -= guests % 3
        return uvloop.run(_evening(site.ports[0], web, _set_up(guests // 3), guests))


def describe(figures: dict[str, Any]) -> str:
    lines = [f"{figures['guests']} guests join, and {figures['reporters']} tables report at once."]
    for step, title in STEPS.items():
        lines.append("{}: median {median_ms} ms, p95 {p95_ms} ms".format(title, **figures[step]))
    lines.append(f"The web process took {figures['cpu_ms']} ms of CPU for each report.")
    return "\n".join(lines)


def _set_up(member_count: int) -> Setting:
    from django.test import Client

    from benchmarks import big_event
    from tournaments.core import clock

    organizer, *members = big_event.create_accounts(member_count + 1, "member")
    event = big_event.schedule_event(
        organizer,
        [],
        {"format": "swiss", "rounds": 3},
        starts_at=clock.now() + timedelta(minutes=30),
        check_in_s=3600,
        is_over_the_board=True,
    )
    cookies = {}
    for player in (organizer, *members):
        assert player.user
        browser = Client()
        browser.force_login(player.user)
        cookies[player.name] = {name: cookie.value for name, cookie in browser.cookies.items()}
    return Setting(event.pk, event.join_code, cookies.pop(organizer.name), cookies)


def _start(setting: Setting) -> dict[str, str]:
    """Gives each table's page, by the name of the player who will report its scores."""
    from benchmarks import big_event
    from tournaments.core import clock
    from tournaments.events.models import Entry, Event
    from tournaments.matches.models import Seat
    from tournaments.players.models import Player

    event_id = setting.event_id
    members = list(Player.objects.filter(user__username__in=list(setting.members)))
    big_event.add_entrants(event_id, members)
    entries = Entry.objects.filter(event=event_id, members__player__in=members)
    entries.update(checked_in_at=clock.now())
    organizer = Event.objects.get(pk=event_id).created_by
    assert organizer
    big_event.start_event(organizer, event_id)
    seats = Seat.objects.filter(match__in=big_event.running_matches(event_id), number=1)
    rows = seats.values_list("alias", "player__name", "match")
    return {alias or name: f"/matches/{match_id}/" for alias, name, match_id in rows}


def _undo_check_in(event_id: str, name: str) -> None:
    """Joining during check-in checks a guest in. This makes them one who joined before it."""
    from tournaments.events.models import Entry

    theirs = Entry.objects.filter(event=event_id, members__player__name=name)
    if theirs.update(checked_in_at=None) != 1:
        raise Spoiled(f"{name} has not been entered.")


def _reported_tables(event_id: str) -> int:
    from tournaments.events.models import ScoreReport

    return ScoreReport.objects.filter(entry__event=event_id).count()


class Visitor:
    """Has one page open at a time."""

    def __init__(self, browser: Browser, tasks: asyncio.TaskGroup) -> None:
        self.browser, self._tasks = browser, tasks
        self._following: asyncio.Task[None] | None = None
        self.refreshes: list[Refresh] = []
        self.waits_s: dict[str, float] = defaultdict(float)

    async def go(self, step: str, loading: Awaitable[Page]) -> None:
        """The last page goes on refreshing until the next has come."""
        took_s = await self._time(step, loading)
        self.leave()
        if "data-live=" in self.page.html:
            self.open_page = OpenPage(self.browser, self.page, took_s)
            self._following = self._tasks.create_task(self.open_page.follow(self.refreshes))

    async def tap(self, step: str, path: str = "", **fields: object) -> None:
        path = path or self.page.path
        by_htmx = f'hx-post="{path}"' in self.page.html
        sending = self.browser.submit(path, by_htmx=by_htmx, **fields)
        if by_htmx:  # The page stays, and so does its socket.
            await self._time(step, sending)
        else:
            await self.go(step, sending)

    async def _time(self, step: str, loading: Awaitable[Page]) -> float:
        began_s = time.monotonic()
        self.page = await loading
        took_s = time.monotonic() - began_s
        self.waits_s[step] += took_s
        return took_s

    def leave(self) -> None:
        if self._following:
            self._following.cancel()


async def _evening(port: int, web: psutil.Process, setting: Setting, count: int) -> dict[str, Any]:
    async with asyncio.TaskGroup() as tasks:
        organizer = Visitor(Browser(port, setting.organizer_cookies), tasks)
        guests = {f"Guest number {n}": Visitor(Browser(port), tasks) for n in range(count)}
        print("The guests arrive.", file=sys.stderr)
        await asyncio.gather(
            *(
                _arrive(guest, name, setting, after_s=number / SCANS_A_SECOND)
                for number, (name, guest) in enumerate(guests.items())
            )
        )
        tables = await asyncio.to_thread(_start, setting)
        if 2 * len(tables) != count + len(setting.members):
            raise Spoiled("Not everyone was seated.")
        members = {
            name: Visitor(Browser(port, one), tasks) for name, one in setting.members.items()
        }
        players = guests | members
        print("They go to their tables.", file=sys.stderr)
        room = f"/events/{setting.event_id}/manage/control/"
        await organizer.go("opening", organizer.browser.get(room))
        reporters = {players[name]: table for name, table in tables.items()}
        await asyncio.gather(
            *(
                _sit_down(guest, table, after_s=number / WALKS_A_SECOND)
                for number, (guest, table) in enumerate(reporters.items())
            )
        )
        await asyncio.sleep(READING_S)

        print("They report.", file=sys.stderr)
        began_s, cpu_before_s = time.monotonic(), sum(web.cpu_times()[:2])
        await _report(list(reporters), organizer)
        cpu_s = sum(web.cpu_times()[:2]) - cpu_before_s
        looks_s = await _refreshes_since(began_s, organizer)
        for visitor in (organizer, *players.values()):
            visitor.leave()
    if await asyncio.to_thread(_reported_tables, setting.event_id) != len(tables):
        raise Spoiled("Not every table's scores were stored.")
    return {
        "guests": count,
        "reporters": len(reporters),
        "join": _figures([guest.waits_s["join"] for guest in guests.values()]),
        "check_in": _figures([guest.waits_s["check_in"] for guest in guests.values()]),
        "report": _figures([guest.waits_s["report"] for guest in reporters]),
        "control_room": _figures(looks_s),
        "cpu_ms": round(cpu_s * 1000 / len(reporters), 1),
    }


async def _arrive(guest: Visitor, name: str, setting: Setting, after_s: float) -> None:
    await asyncio.sleep(after_s)
    await guest.go("join", guest.browser.get(f"/join/{setting.join_code}/"))
    await asyncio.sleep(READING_S)
    await guest.tap("join", name=name)
    await asyncio.sleep(READING_S)
    await asyncio.to_thread(_undo_check_in, setting.event_id, name)
    await guest.tap("check_in", f"/events/{setting.event_id}/check-in/")


async def _sit_down(guest: Visitor, table: str, after_s: float) -> None:
    await asyncio.sleep(after_s)
    await guest.go("opening", guest.browser.get(table))


async def _report(reporters: Sequence[Visitor], organizer: Visitor) -> None:
    """The control room's next look falls due just behind the taps."""
    taps = asyncio.gather(*(one.tap("report", score_1_1=3, score_2_1=1) for one in reporters))
    await asyncio.wait([taps], timeout=0.2)
    organizer.open_page.refresh_by(time.monotonic())
    await taps


async def _refreshes_since(began_s: float, visitor: Visitor) -> list[float]:
    """How long each took that has begun by now, or else the next one."""
    ended_s = time.monotonic()
    while not any(one.began_s + one.took_s > ended_s for one in visitor.refreshes):
        await visitor.open_page.has_refreshed.wait()
    meanwhile = [one for one in visitor.refreshes if began_s <= one.began_s < ended_s]
    return [one.took_s for one in meanwhile or visitor.refreshes[-1:]]


def _figures(waits_s: Sequence[float]) -> dict[str, int]:
    return {
        "median_ms": round(percentile(waits_s, 50) * 1000),
        "p95_ms": round(percentile(waits_s, 95) * 1000),
    }
