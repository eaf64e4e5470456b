"""Finds the players' sockets that have gone silent. A router that fails closes none of them."""

import asyncio
import time
from collections.abc import Callable, Mapping
from typing import Any

from tournaments.core import clock
from tournaments.core.background import Service

CHECK_EVERY_S = 1.0
USUAL_GAP_S = 3.0
MISSES_TO_SILENT = 2
"""Checks are counted, not seconds, so a process that was held up blames none of its clients."""
PINGED_AT_ONCE = 50
"""Pinging thousands in one go would keep a move waiting."""


class Liveness:
    """What has been heard on one socket. Under a server that cannot ping, it is never silent."""

    def __init__(self, player_id: int, extension: Mapping[str, Any]) -> None:
        self.player_id = player_id
        self.gap_s = USUAL_GAP_S
        """How long it may be quiet before it is pinged."""
        self.lost_at: int | None = None
        """When it was last heard, while it is silent and once it has closed."""
        self.on_change: Callable[[], None] | None = None
        self._ping: Callable[[], None] = extension.get("ping", lambda: None)
        self._heard_s: Callable[[], float] = extension.get("heard_s", time.monotonic)
        self._asked_s = 0.0
        self._misses = 0

    def check(self) -> bool:
        """Whether it has just gone silent, or come back."""
        now_s, heard_s = time.monotonic(), self._heard_s()
        self._misses = self._misses + 1 if heard_s < self._asked_s else 0
        if now_s - heard_s > self.gap_s - CHECK_EVERY_S / 2:
            self._asked_s = now_s
            self._ping()
        is_silent = self._misses >= MISSES_TO_SILENT
        if is_silent == (self.lost_at is not None):
            return False
        self.lost_at = clock.now_ms() - round((now_s - heard_s) * 1000) if is_silent else None
        if self.on_change:
            self.on_change()
        return True


class Pings(Service):
    def __init__(self) -> None:
        super().__init__()
        self._sockets: dict[int, set[Liveness]] = {}
        self._lost_at: dict[int, int] = {}
        """The latest of a player's sockets that have closed since the last call for changes."""
        self._changed: set[int] = set()

    async def start(self) -> None:
        self.repeat(self.check, every_s=CHECK_EVERY_S)

    def add(self, socket: Liveness) -> None:
        self._sockets.setdefault(socket.player_id, set()).add(socket)
        self._changed.add(socket.player_id)

    def remove(self, socket: Liveness) -> None:
        player_id = socket.player_id
        self._sockets[player_id].discard(socket)
        if not self._sockets[player_id]:
            del self._sockets[player_id]
        socket.on_change = None
        if socket.lost_at is None:
            socket.lost_at = self._lost_at[player_id] = clock.now_ms()
            self._changed.add(player_id)
        elif player_id in self._changed:
            self._lost_at[player_id] = max(socket.lost_at, self._lost_at.get(player_id, 0))

    async def check(self) -> None:
        every_socket = [socket for sockets in self._sockets.values() for socket in sockets]
        for number, socket in enumerate(every_socket, start=1):
            if socket in self._sockets.get(socket.player_id, ()) and socket.check():
                self._changed.add(socket.player_id)
            if number % PINGED_AT_ONCE == 0:
                await asyncio.sleep(0)

    def take_changes(self) -> dict[int, int | None]:
        """When each of these players was last heard here. None for one who is connected."""
        changes: dict[int, int | None] = {}
        for player_id in self._changed:
            lost = [socket.lost_at or 0 for socket in self._sockets.get(player_id, ())]
            is_connected = not all(lost)
            changes[player_id] = (
                None if is_connected else max([*lost, self._lost_at.get(player_id, 0)])
            )
        self._changed, self._lost_at = set(), {}
        return changes
