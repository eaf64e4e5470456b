"""This process's client for Redis, and a way to send through it that holds nobody up."""

import atexit
import logging
import queue
import threading
from collections.abc import Callable
from functools import cache
from typing import Generic, TypeVar

from django.conf import settings
from redis import Redis

logger = logging.getLogger(__name__)

BACKLOG = 10_000

T = TypeVar("T")


def timeouts() -> dict[str, float]:
    return dict.fromkeys(["socket_timeout", "socket_connect_timeout"], settings.REDIS_TIMEOUT_S)


@cache
def redis_client() -> Redis:
    return Redis.from_url(settings.REDIS_URL, **timeouts())


class BackgroundSender(Generic[T]):
    """Sends in order, from a thread of its own. A batch that fails is dropped."""

    def __init__(self, send: Callable[[list[T]], object]) -> None:
        self._send = send
        self._queue: queue.SimpleQueue[T | threading.Event] = queue.SimpleQueue()
        threading.Thread(target=self._run, name=send.__qualname__, daemon=True).start()
        atexit.register(self.wait_until_idle, 1)  # A script may send, and end at once.

    def put(self, item: T) -> None:
        if self._queue.qsize() < BACKLOG:
            self._queue.put(item)

    def wait_until_idle(self, timeout_s: float | None = None) -> None:
        self._queue.put(reached := threading.Event())
        reached.wait(timeout_s)

    def _run(self) -> None:
        failing = False
        while True:
            batch = [self._queue.get(), *(self._queue.get() for _ in range(self._queue.qsize()))]
            try:
                if items := [item for item in batch if not isinstance(item, threading.Event)]:
                    self._send(items)
                    failing = False
            except Exception as error:
                if not failing:
                    logger.warning("Redis does not answer, so work will be late: %s", error)
                failing = True
            for item in batch:
                if isinstance(item, threading.Event):
                    item.set()
