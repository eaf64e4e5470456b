"""A Swiss event of rated accounts, whose tables this process ends through the one write path."""

import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from random import Random
from typing import Any

import redis
from django.conf import settings
from django.db import connection

from benchmarks import big_event
from benchmarks.results import stored_view
from benchmarks.results.worker_cpu import WorkerCpu
from benchmarks.scratch_django import vacuum
from benchmarks.scratch_site import ScratchSite
from benchmarks.suite import Spoiled
from tournaments.core import clock
from tournaments.events.models import Event
from tournaments.ratings import overall, verification
from tournaments.ratings.models import Posting, Recount
from workers.schedule import QUEUES

PATIENCE_S = 120
WARM_UP_S = 5
"""The first run of each sweep imports code and connects."""
POLL_S = 0.02
AFTERMATH_S = 1
"""What a result leads to may wait for a sweep, or for a gap to pass."""


class BusyRound:
    def __init__(self, site: ScratchSite, entrants: int) -> None:
        organizer, *players = big_event.create_accounts(entrants + 1, "entrant")
        stage = {"format": "swiss", "table_size": 2, "rounds": 5}
        self._event = big_event.schedule_event(organizer, players, stage, no_show_s=600)
        big_event.start_event(organizer, self._event.pk)
        self._lots, self._rated = Random(entrants), 0
        self._redis = redis.Redis.from_url(settings.REDIS_URL)
        vacuum()
        self.await_quiet()
        self._cpu = WorkerCpu(site)
        time.sleep(WARM_UP_S)
        self._cpu.learn_idle_rate()

    def end_tables(self, count: int, *, every_s: float = 0, together: int = 1) -> dict[str, Any]:
        vacuum()
        matches = big_event.running_matches(self._event.pk)[:count]
        if len(matches) < count:
            raise Spoiled("The last result of a round did not open the tables of the next.")
        print(f"Ending {count:,} tables", file=sys.stderr, flush=True)
        ended_s: dict[str, float] = {}
        with ThreadPoolExecutor(1) as thread:
            watching = thread.submit(_when_rated, self._rated, count)
            self._cpu.start()
            began_s = time.monotonic()
            for start in range(0, count, together):
                time.sleep(max(0, began_s + start * every_s - time.monotonic()))
                some = matches[start : start + together]
                big_event.rule_by_chance(some, self._lots)
                ended_s |= dict.fromkeys((match.pk for match in some), time.monotonic())
            rated_s = watching.result()
        self._rated += count
        self.await_quiet()
        used = self._cpu.used()
        if found := next(verification.differences(), None) or next(overall.differences(), None):
            raise Spoiled(found)
        waits_ms = [round((rated_s[match] - ended_s[match]) * 1000) for match in ended_s]
        by_queue = {queue: [ms / count for ms in used[queue]] for queue in used}
        return {
            "results": count,
            "cpu_ms": sum(map(sum, by_queue.values())),
            "by_queue_ms": by_queue,
            "median_wait_ms": round(statistics.median(waits_ms)),
            "longest_wait_ms": max(waits_ms),
            "all_rated_s": round(max(rated_s.values()) - began_s, 2),
        }

    def await_quiet(self) -> None:
        give_up_s = time.monotonic() + PATIENCE_S
        while self._has_work():
            if time.monotonic() > give_up_s:
                raise Spoiled(f"The workers were still busy after {PATIENCE_S} s.")
            time.sleep(0.2)
        time.sleep(AFTERMATH_S)

    def _has_work(self) -> bool:
        is_due = Event.objects.filter(due_at__lte=clock.now()) | Event.objects.exclude(attempts=0)
        is_queued = any(map(self._redis.llen, QUEUES))
        return is_queued or is_due.exists() or Recount.objects.exists() or stored_view.is_behind()


def _when_rated(position: int, count: int) -> dict[str, float]:
    """When each of the next matches was first seen in the ledger."""
    seen_s: dict[str, float] = {}
    give_up_s = time.monotonic() + PATIENCE_S
    try:
        while len(seen_s) < count:
            if time.monotonic() > give_up_s:
                raise Spoiled(f"Only {len(seen_s):,} of {count:,} results were rated in time.")
            time.sleep(POLL_S)
            new = Posting.objects.filter(position__gt=position + len(seen_s))
            seen_s |= dict.fromkeys(list(new.values_list("match", flat=True)), time.monotonic())
    finally:
        connection.close()
    return seen_s
