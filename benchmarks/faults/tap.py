"""Listens in on the tasks that are sent through Redis, and can send each a second time."""

import json
import threading
import uuid
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

import redis
from redis.client import Monitor

_COPY = "fault_test_copy"
_STOP = "fault-test-tap-stops"


class Tap:
    def __init__(self, server: redis.Redis, *, doubles: bool) -> None:
        self._server = server
        self._doubles = doubles
        self.beats: set[str] = set()
        """The processes that have sent a scheduled task."""
        self.doubled: Counter[str] = Counter()

    def listen(self, monitor: Monitor) -> None:
        for heard in monitor.listen():
            verb, _, rest = heard["command"].partition(" ")
            if (verb, rest) == ("ECHO", _STOP):
                return
            if verb == "LPUSH":
                self._take(*rest.split(" ", 1))

    def _take(self, queue: str, text: str) -> None:
        message = json.loads(text)
        headers = message["headers"]
        if headers.get("celery_beat_task"):
            self.beats.add(headers["origin"])
        if self._doubles and _COPY not in headers:
            headers[_COPY] = True
            # The same task, in a delivery of its own.
            message["properties"]["delivery_tag"] = str(uuid.uuid4())
            self._server.lpush(queue, json.dumps(message))
            self.doubled[headers["task"]] += 1


@contextmanager
def tapped(server: redis.Redis, *, doubles: bool = False) -> Iterator[Tap]:
    tap = Tap(server, doubles=doubles)
    with server.monitor() as monitor:
        thread = threading.Thread(target=tap.listen, args=[monitor], name="tap", daemon=True)
        thread.start()
        try:
            yield tap
        finally:
            server.echo(_STOP)
            thread.join()
