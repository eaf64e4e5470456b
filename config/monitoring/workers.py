"""What workers and beat tell the operator. Neither has a port, so a file shows that they live."""

import inspect
from contextlib import suppress
from typing import Any

from celery import bootsteps, signals
from django.conf import settings
from redis import RedisError

from config.monitoring.logs import log_about

HEARTBEAT_EVERY_S = 2


def monitor() -> None:
    # With any receiver here, Celery leaves the logging as the settings have it.
    signals.setup_logging.connect(lambda **_: None, weak=False)
    signals.beat_init.connect(_beat_with_each_task_sent)
    signals.task_prerun.connect(_before_task)
    signals.task_postrun.connect(_after_task)


class Heartbeat(bootsteps.StartStopStep):
    """Runs on the loop that takes tasks, so it stops if that hangs or has lost Redis."""

    requires = ("celery.worker.consumer.tasks:Tasks",)
    _timer: Any = None

    def start(self, parent: Any) -> None:
        self._timer = parent.timer.call_repeatedly(HEARTBEAT_EVERY_S, _touch)

    def stop(self, parent: Any) -> None:
        if self._timer:
            self._timer.cancel()


def _beat_with_each_task_sent(**_: Any) -> None:
    signals.after_task_publish.connect(_touch)


def _touch(**_: Any) -> None:
    if settings.HEARTBEAT_FILE:
        settings.HEARTBEAT_FILE.touch()


def _before_task(task: Any, args: list[Any], **_: Any) -> None:
    log_about(dict(zip(inspect.signature(task.run).parameters, args, strict=False)))


def _after_task(**_: Any) -> None:
    from tournaments.core import (
        measures,  # Needs Django, which Celery sets up after loading its app.
    )

    log_about({})
    with suppress(RedisError):
        measures.report_durations()
