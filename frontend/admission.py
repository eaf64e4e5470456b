"""Decides which requests go into Django next. The rest wait with no thread and no connection.

Requests of one kind share a lane, and the lanes take turns. So a crowd delays only those who ask
for the same thing, and the page that follows a form does not wait behind everyone else's form.
"""

import asyncio
from collections.abc import AsyncIterator, Hashable, Mapping
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from typing import Any
from weakref import WeakValueDictionary

from django.urls import is_valid_path

from tournaments.core.admission import admitted

AT_ONCE = 6
"""Fewer than the ORM's connections, which probes and browsers' sockets need too."""
TAPS_IN_A_LANE = 3
"""More threads would only take the interpreter from each other."""
REFRESH_GIVES_WAY_S = 0.2
SITS_OUT_A_RUSH_S = 1
"""A refresh waits this long before it joins its lane, since most rushes are over by then."""


class Lanes:
    def __init__(self) -> None:
        self._all = asyncio.Semaphore(AT_ONCE)
        self._lanes: WeakValueDictionary[Hashable, asyncio.Semaphore] = WeakValueDictionary()
        self._taps = 0
        self._no_taps = asyncio.Event()

    def steps_for(self, scope: Mapping[str, Any]) -> list[AbstractAsyncContextManager[None]]:
        """What a request waits for, in order, and holds until it has been answered."""
        route = is_valid_path(scope["path"])
        kind = route and (scope["method"], route.route, route.kwargs.get("event_id"))
        if b"x-refresh" in dict(scope["headers"]):
            lane = self._lanes.setdefault(("refresh", kind), asyncio.Semaphore(1))
            rush, turn = self._after_taps(SITS_OUT_A_RUSH_S), self._after_taps(REFRESH_GIVES_WAY_S)
            return [rush, admitted(lane), turn, admitted(self._all)]
        lane = self._lanes.setdefault(kind, asyncio.Semaphore(TAPS_IN_A_LANE))
        return [self._as_tap(), admitted(lane), admitted(self._all)]

    @asynccontextmanager
    async def _as_tap(self) -> AsyncIterator[None]:
        self._taps += 1
        self._no_taps.clear()
        try:
            yield
        finally:
            self._taps -= 1
            if not self._taps:
                self._no_taps.set()

    @asynccontextmanager
    async def _after_taps(self, longest_s: float) -> AsyncIterator[None]:
        """Not for ever, so that a control room stays current while its hall taps away."""
        if self._taps:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._no_taps.wait(), longest_s)
        yield
