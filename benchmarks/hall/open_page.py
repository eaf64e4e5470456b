"""A page that is left open. It listens for changes, and refreshes at the pace of `js/live.js`."""

import asyncio
import json
import math
import random
import re
import time
from contextlib import suppress
from html import unescape
from typing import NamedTuple

from benchmarks.hall.browser import Browser, Page
from benchmarks.load.link import Link

HEADERS = {"HX-Request": "true", "X-Refresh": "1"}
SHORTEST_REST_S, LONGEST_REST_S = 1, 60
REST_S_A_WATCHER, SPREAD_S_A_WATCHER = 0.06, 0.02
SLOW_S = 0.5
LOOK_EVERY_S = 15


class Refresh(NamedTuple):
    began_s: float
    took_s: float


class OpenPage:
    def __init__(self, browser: Browser, page: Page, age_s: float) -> None:
        """`age_s` is how long ago the page was asked for."""
        self._browser, self._page = browser, page
        beat = re.search(r'data-every="(\d+)"', page.html)
        self._beat_s = int(beat[1]) if beat else math.inf
        self._asked_at_s = time.monotonic() - age_s
        self._answered_at_s, self._due_at_s = time.monotonic() - SHORTEST_REST_S, math.inf
        self._watchers, self._slowness, self._luck = 0, 1.0, random.random()
        self._seen: set[int] = set()
        self._has_news, self.has_refreshed = asyncio.Event(), asyncio.Event()

    async def follow(self, refreshes: list[Refresh]) -> None:
        """Until it is cancelled, which leaves the page."""
        subject = self._page.find(r'data-live="([^"]+)"')
        source = re.search(r'data-source="([^"]+)"', self._page.html)
        path = unescape(source[1]) if source else self._page.path
        link = await self._browser.listen(f"/ws/notices/?watch={subject}", self._hear)
        try:
            while True:
                await self._wait_until_due()
                began_s, self._due_at_s = time.monotonic(), math.inf
                await self._browser.get(path, HEADERS)
                self._answered_at_s = time.monotonic()
                refreshes.append(Refresh(began_s, self._answered_at_s - began_s))
                self._slowness, self._luck = 1 + refreshes[-1].took_s / SLOW_S, random.random()
                self.has_refreshed.set()
                self.has_refreshed.clear()
        finally:
            link.close()

    def refresh_by(self, at_s: float) -> None:
        self._due_at_s = min(self._due_at_s, at_s)
        self._has_news.set()

    async def _wait_until_due(self) -> None:
        while True:
            usual_s = max(LOOK_EVERY_S, 4 * self._rest_s(self._watchers))
            look_at_s = self._answered_at_s + min(self._beat_s * self._slowness, usual_s)
            if (left_s := min(self._due_at_s, look_at_s) - time.monotonic()) <= 0:
                return
            self._has_news.clear()
            with suppress(TimeoutError):
                async with asyncio.timeout(left_s):
                    await self._has_news.wait()

    def _rest_s(self, crowd: int) -> float:
        rest_s = min((SHORTEST_REST_S + crowd * REST_S_A_WATCHER) * self._slowness, LONGEST_REST_S)
        return rest_s * (0.5 + self._luck if crowd else 1)

    def _hear(self, link: Link, text: bytes) -> None:
        message, now_s = json.loads(text), time.monotonic()
        self._watchers = message.get("watchers", self._watchers)
        crowd = self._watchers if self._beat_s == math.inf else 0
        turn_s = now_s + crowd * SPREAD_S_A_WATCHER * self._luck
        was_missed = message.get("ms_ago", math.inf) < (now_s - self._asked_at_s) * 1000
        if message["type"] == "changed" or was_missed:
            self.refresh_by(max(turn_s, self._answered_at_s + self._rest_s(crowd)))
        elif message["type"] == "notice" and message["id"] not in self._seen:
            self._seen.add(message["id"])
            link.send(json.dumps({"type": "seen", "id": message["id"]}).encode())
            self.refresh_by(max(turn_s, self._answered_at_s + self._rest_s(0)))
