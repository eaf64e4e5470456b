"""The CPU time of the workers that results reach, and of their PostgreSQL processes."""

import time
from contextlib import suppress

import psutil
from django.db import connection

from benchmarks.scratch_site import ScratchSite

Usage = dict[str, tuple[float, ...]]
"""By queue, the milliseconds of Python and of PostgreSQL."""

QUEUES = ("events", "ratings")
IDLE_S = 10


class WorkerCpu:
    def __init__(self, site: ScratchSite) -> None:
        by_name = {child.program.name: child.process.pid for child in site.children}
        self._workers = {queue: psutil.Process(by_name[f"worker-{queue}"]) for queue in QUEUES}
        self._idle: Usage = {}
        self._began_s, self._before = time.monotonic(), self._read()

    def learn_idle_rate(self) -> None:
        """Beat's sweeps cost something each second, whether or not any result comes."""
        self._idle = {}
        self.start()
        time.sleep(IDLE_S)
        used, seconds = self.used(), time.monotonic() - self._began_s
        self._idle = {queue: tuple(ms / seconds for ms in used[queue]) for queue in QUEUES}

    def start(self) -> None:
        self._began_s, self._before = time.monotonic(), self._read()

    def used(self) -> Usage:
        """Since the start, less what the idle site uses in as long."""
        now, seconds = self._read(), time.monotonic() - self._began_s
        return {
            queue: tuple(
                after - before - idle * seconds
                for after, before, idle in zip(
                    now[queue], self._before[queue], self._idle.get(queue, (0, 0)), strict=True
                )
            )
            for queue in QUEUES
        }

    def _read(self) -> Usage:
        with connection.cursor() as cursor:
            cursor.execute("SELECT pid, application_name FROM pg_stat_activity")
            backends = cursor.fetchall()
        return {
            queue: (
                _cpu_ms([worker.pid, *(child.pid for child in worker.children())]),
                _cpu_ms([pid for pid, name in backends if name == f"worker-{queue}"]),
            )
            for queue, worker in self._workers.items()
        }


def _cpu_ms(pids: list[int]) -> float:
    seconds = 0.0
    for pid in pids:
        with suppress(psutil.NoSuchProcess):
            seconds += sum(psutil.Process(pid).cpu_times()[:2])
    return seconds * 1000
