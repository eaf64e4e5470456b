"""Counts the sockets of each player, and of each address's strangers, on all web processes."""

import secrets
import time
from collections import Counter

from tournaments.core.background import Service
from tournaments.core.broadcasts import Subscriptions
from tournaments.core.channel_layer import Message

GROUP = "socket-counts"
REPORT_EVERY_S = 2
REPORT_LASTS_S = 3 * REPORT_EVERY_S
REPORTED_SHARE = 50
"""Whoever has under a fiftieth of their limit here goes unreported, which is nearly everyone."""


class SocketCounts(Service):
    """Nobody waits for Redis: without it the others' reports lapse, and each counts its own."""

    def __init__(self, subscriptions: Subscriptions) -> None:
        super().__init__()
        self._subscriptions = subscriptions
        self._name = secrets.token_hex(8)
        self._here: Counter[str] = Counter()
        self._reported: set[str] = set()
        self._elsewhere: dict[str, tuple[float, dict[str, int]]] = {}

    async def start(self) -> None:
        self._has_news = self.repeat(self._report, every_s=REPORT_EVERY_S)
        self._subscriptions.listen(GROUP, self._hear)

    def count(self, holder: str) -> int:
        return self._here[holder] + sum(held.get(holder, 0) for _, held in self._elsewhere.values())

    def enter(self, holder: str, most: int) -> bool:
        if self.count(holder) >= most:
            return False
        self._here[holder] += 1
        if self._here[holder] * REPORTED_SHARE >= most:
            self._reported.add(holder)
            self._has_news.set()
        return True

    def leave(self, holder: str) -> None:
        if holder in self._reported:
            self._has_news.set()
        self._here[holder] -= 1
        if not self._here[holder]:
            del self._here[holder]

    async def _report(self) -> None:
        since_s = time.monotonic() - REPORT_LASTS_S
        self._elsewhere = {name: one for name, one in self._elsewhere.items() if one[0] > since_s}
        if self._reported:
            self._reported = {holder for holder in self._reported if holder in self._here}
            held = {holder: self._here[holder] for holder in self._reported}
            report = {"type": "sockets.counted", "process": self._name, "held": held}
            self._subscriptions.tell_other_processes(GROUP, report)

    def _hear(self, report: Message | None) -> None:
        if report:
            self._elsewhere[report["process"]] = time.monotonic(), report["held"]
