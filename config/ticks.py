"""Drops a tick of beat's that has waited out a backlog, since a newer one is right behind it.

Celery's own `expires` compares the sender's clock with the worker's, so a slow beat would lose
every tick. Here each tick has a key that Redis lets expire, and no two clocks are compared.
"""

from contextlib import suppress
from typing import Any

from celery import Task
from celery.exceptions import Ignore
from redis import RedisError

from tournaments.core.redis_client import redis_client
from workers.schedule import FRESH_FOR


def mark_fresh(headers: dict[str, Any], **_: Any) -> None:
    """Receives `before_task_publish`."""
    if seconds := headers.get(FRESH_FOR):
        with suppress(RedisError):  # Then the tick cannot be sent either, which beat reports.
            redis_client().set(_key(headers["id"]), b"", ex=seconds)


class FreshTask(Task):
    def before_start(self, task_id: str, args: Any, kwargs: Any) -> None:
        if FRESH_FOR in (self.request.headers or {}):
            with suppress(RedisError):  # A sweep too many does no harm.
                if not redis_client().exists(_key(task_id)):
                    raise Ignore


def _key(task_id: str) -> str:
    return f"tick:{task_id}"
