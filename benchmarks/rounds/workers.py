"""The workers' own tasks, run in this process, so that all that a cause leads to is counted."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from unittest.mock import patch

from channels.layers import get_channel_layer

from config.celery import app
from tournaments.core.nudges import TaskSender


class Workers:
    def __init__(self) -> None:
        self.queued: deque[tuple[str, tuple[Any, ...]]] = deque()

    def accept(self, task: str, *arguments: Any, countdown_s: float | None = None) -> None:
        self.queued.append((task, arguments))

    def work(self) -> None:
        """Until no task is left, and every broadcast has gone to Redis."""
        while self.queued:
            task, arguments = self.queued.popleft()
            app.tasks[task](*arguments)
        get_channel_layer().pubsub.sender.wait_until_idle()


@contextmanager
def workers_in_process() -> Iterator[Workers]:
    app.loader.import_default_modules()
    workers = Workers()
    with patch.object(TaskSender, "send_task", workers.accept):
        yield workers
