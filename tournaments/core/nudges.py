"""Best-effort messages through Redis: Celery tasks by name, and broadcasts to web processes.

They leave after the commit and from a thread of their own, so a Redis that hangs holds nobody
up. A lost one only delays: whatever it announces is in a row that a sweep or a poll will find.
"""

import logging
import os
import queue
import threading
import time
from collections.abc import Callable
from functools import cache, partial
from typing import cast

import redis
from celery import Celery
from django.conf import settings
from django.db import transaction

logger = logging.getLogger(__name__)

WORKER_ALIVE_KEY = "worker-alive"
"""Expires unless a worker keeps running the task that beat sends to renew it."""

TRACE_LASTS_MS = 60_000
"""A trace is a key named after its topic, whose time to live dates the last broadcast."""

BACKLOG = 10_000
WORTH_SENDING_S = 5


class Courier:
    def __init__(self) -> None:
        timeouts = dict.fromkeys(
            ["socket_timeout", "socket_connect_timeout"], settings.REDIS_TIMEOUT_S
        )
        self.redis = redis.Redis.from_url(settings.REDIS_URL, **timeouts)
        self._celery = Celery(set_as_current=False, fixups=[])
        self._celery.conf.update(
            broker_url=settings.CELERY_BROKER_URL,
            broker_transport_options={**timeouts, "max_retries": 0},
            task_routes=settings.CELERY_TASK_ROUTES,
        )
        self._errands: queue.Queue[tuple[float, Callable[[], object]]] = queue.Queue(BACKLOG)
        threading.Thread(target=self._run, name="courier", daemon=True).start()

    def send_task(self, task: str, *args: object, countdown_s: float | None = None) -> None:
        self._accept(partial(self._send_task, task, args, countdown_s))

    def publish(self, topic: str, payload: bytes, leaves_trace: bool = False) -> None:
        if leaves_trace:
            self._accept(partial(self.redis.set, topic, b"", px=TRACE_LASTS_MS))
        self._accept(partial(self.redis.publish, topic, payload))

    def wait_until_idle(self) -> None:
        self._errands.join()

    def _send_task(self, task: str, args: tuple[object, ...], countdown_s: float | None) -> None:
        if countdown_s is None and (gap_ms := settings.NUDGE_GAPS_MS.get(task)):
            # The key lasts until a gap after the latest run. If that is more than a gap away, the
            # run has yet to begin, and will do this work too.
            key = f"nudged:{task}:{args}"
            wait_ms = max(0, cast(int, self.redis.pttl(key)))
            if wait_ms > gap_ms:
                return
            self.redis.set(key, b"", px=wait_ms + gap_ms)
            countdown_s = wait_ms / 1000 or None
        self._celery.send_task(task, args, countdown=countdown_s, retry=False, ignore_result=True)

    def _accept(self, errand: Callable[[], object]) -> None:
        if not self._errands.full():
            self._errands.put((time.monotonic(), errand))

    def _run(self) -> None:
        failing = False
        while True:
            accepted_s, errand = self._errands.get()
            try:
                if time.monotonic() - accepted_s < WORTH_SENDING_S:
                    errand()
                    failing = False
            except Exception as error:
                if not failing:
                    logger.warning("Redis does not answer, so work will be late: %s", error)
                failing = True
            finally:
                self._errands.task_done()


@cache
def courier() -> Courier:
    return Courier()


# A thread does not survive a fork.
os.register_at_fork(after_in_child=courier.cache_clear)


def nudge(task: str, *args: object, countdown_s: float | None = None) -> None:
    """Queues a Celery task once the current transaction commits."""
    transaction.on_commit(lambda: courier().send_task(task, *args, countdown_s=countdown_s))


def broadcast(topic: str, payload: bytes = b"", *, leaves_trace: bool = False) -> None:
    """Tells the web processes that listen to a topic, once the current transaction commits."""
    transaction.on_commit(lambda: courier().publish(topic, payload, leaves_trace))
