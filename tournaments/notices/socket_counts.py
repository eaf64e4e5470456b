"""Counts the sockets of each player, and of each address's strangers, on all web processes."""

import secrets
import time
from collections import Counter

import msgspec

from tournaments.core.background import Service
from tournaments.notices.hub import Hub

TOPIC = "socket-socket_counts"
REPORT_EVERY_S = 2
REPORT_LASTS_S = 3 * REPORT_EVERY_S
REPORTED_SHARE = 50
"""Whoever has under a fiftieth of their limit here goes unreported, which is nearly everyone."""

_decode_report = msgspec.json.Decoder(tuple[str, dict[str, int]]).decode


class SocketCounts(Service):
    """Nobody waits for Redis: without it the others' reports lapse, and each counts its own."""

    def __init__(self, hub: Hub) -> None:
        super().__init__()
        self._hub = hub
        self._name = secrets.token_hex(8)
        self._here: Counter[str] = Counter()
        self._reported: set[str] = set()
        self._elsewhere: dict[str, tuple[float, dict[str, int]]] = {}

    async def start(self) -> None:
        self._has_news = self.repeat(self._report, every_s=REPORT_EVERY_S)
        self._hub.listen(TOPIC, self._hear)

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
            self._hub.publish(TOPIC, msgspec.json.encode([self._name, held]))

    def _hear(self, payload: bytes | None) -> None:
        if payload is not None:
            name, held = _decode_report(payload)
            if name != self._name:
                self._elsewhere[name] = time.monotonic(), held
