"""Asks the workers to run a Celery task now, by its name.

Nobody waits for Redis. A lost nudge only delays: its work is in a row that a sweep will find.
"""

import os
from functools import cache

from celery import Celery
from django.conf import settings
from django.db import transaction

from tournaments.core.redis_client import BackgroundSender, redis_client, timeouts

WORKER_ALIVE_KEY = "worker-alive"
"""Expires unless a worker keeps running the task that beat sends to renew it."""

_Nudge = tuple[str, tuple[object, ...], float | None]


class TaskSender(BackgroundSender[_Nudge]):
    def __init__(self) -> None:
        super().__init__(self._send_tasks)
        self._celery = Celery(set_as_current=False, fixups=[])
        self._celery.conf.update(
            broker_url=settings.CELERY_BROKER_URL,
            broker_transport_options={**timeouts(), "max_retries": 0},
            task_routes=settings.CELERY_TASK_ROUTES,
        )

    def send_task(self, task: str, *args: object, countdown_s: float | None = None) -> None:
        self.put((task, args, countdown_s))

    def _send_tasks(self, nudges: list[_Nudge]) -> None:
        for task, args, delay_s in nudges:
            if delay_s is None and (gap_ms := settings.NUDGE_GAPS_MS.get(task)):
                # The key lasts until a gap after the latest run. If that is more than a gap away,
                # the run has yet to begin, and will do this work too.
                key = f"nudged:{task}:{args}"
                wait_ms = max(0, redis_client().pttl(key))
                if wait_ms > gap_ms:
                    continue
                redis_client().set(key, b"", px=wait_ms + gap_ms)
                delay_s = wait_ms / 1000 or None
            self._celery.send_task(task, args, countdown=delay_s, retry=False, ignore_result=True)


task_sender = cache(TaskSender)
os.register_at_fork(after_in_child=task_sender.cache_clear)  # A thread does not survive a fork.


def nudge(task: str, *args: object, countdown_s: float | None = None) -> None:
    """Queues a Celery task once the current transaction commits."""
    transaction.on_commit(lambda: task_sender().send_task(task, *args, countdown_s=countdown_s))
