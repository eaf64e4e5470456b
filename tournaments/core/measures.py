"""What processes measure of themselves for the operator, added up in Redis.

A measurement costs two additions in memory. Each process reports now and then, so any one web
process can answer for all, however many share a port or hide behind a proxy.
"""

import threading
from bisect import bisect_left
from collections import Counter

import msgspec

from tournaments.core import clock
from tournaments.core.redis_client import redis_client

BOUNDS_MS = (5, 10, 25, 50, 100, 250, 500, 1_000, 2_500, 5_000, 10_000)
REPORT_EVERY_S = 2
PRESUMED_DEAD_MS = 10_000

_SOCKETS_KEY = "measures:sockets"
_SUM = len(BOUNDS_MS) + 1


class Durations:
    """A histogram. Its cells are a count for each bound, one for the rest, and the sum."""

    def __init__(self, name: str) -> None:
        self._key = f"measures:{name}"
        self._cells = [0] * (_SUM + 1)
        self._reported = list(self._cells)
        self._reporting = threading.Lock()

    def add(self, duration_ms: int) -> None:
        self._cells[bisect_left(BOUNDS_MS, duration_ms)] += 1
        self._cells[_SUM] += max(0, duration_ms)

    def report(self) -> None:
        """After a `RedisError`, what was not reported waits for the next time."""
        with self._reporting:
            if (cells := list(self._cells)) == self._reported:
                return
            changes = redis_client().pipeline()
            for index, (now, before) in enumerate(zip(cells, self._reported, strict=True)):
                if now != before:
                    changes.hincrby(self._key, str(index), now - before)
            changes.execute()
            self._reported = cells

    def of_the_site(self) -> tuple[list[int], int]:
        """The counts, and the sum in milliseconds."""
        stored = redis_client().hmget(self._key, [str(index) for index in range(_SUM + 1)])
        *counts, sum_ms = (int(cell or 0) for cell in stored)
        return counts, sum_ms


move_latency = Durations("move-latency")
deadline_lateness = Durations("deadline-lateness")


def report_durations() -> None:
    move_latency.report()
    deadline_lateness.report()


def report_sockets(process: str, sockets: dict[str, int]) -> None:
    redis_client().hset(_SOCKETS_KEY, process, msgspec.json.encode((clock.now_ms(), sockets)))
    sockets_by_process()  # Forgets the dead, also on a site that nobody scrapes.


def sockets_by_process() -> list[Counter[str]]:
    """One for each web process that is alive."""
    alive = []
    for process, stored in redis_client().hgetall(_SOCKETS_KEY).items():
        reported_at, sockets = msgspec.json.decode(stored)
        if clock.now_ms() - reported_at < PRESUMED_DEAD_MS:
            alive.append(Counter(sockets))
        else:
            redis_client().hdel(_SOCKETS_KEY, process)
    return alive
