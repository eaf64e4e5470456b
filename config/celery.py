"""The Celery application that workers and beat run."""

import os

from celery import Celery
from kombu.transport.redis import Channel

from config import task_hooks
from config.monitoring.workers import Heartbeat
from workers.schedule import SCHEDULE, TASK_MODULES

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

app = Celery(
    "nectarcup", include=[task_hooks.__name__, *TASK_MODULES], task_cls="config.ticks:FreshTask"
)
app.config_from_object("django.conf:settings", namespace="CELERY")
app.conf.beat_schedule = SCHEDULE
app.steps["consumer"].add(Heartbeat)
# Giving back the tasks that it holds crashes a worker that has lost Redis. Sweeps find that work.
Channel.do_restore = False
