"""The Celery application that workers and beat run."""

import os

from celery import Celery
from celery.signals import task_prerun, worker_process_init
from django.db import close_old_connections

from config.collector import calm_collector
from config.monitoring.workers import monitor
from workers.schedule import SCHEDULE, TASK_MODULES

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

app = Celery("nectarcup", include=TASK_MODULES)
app.config_from_object("django.conf:settings", namespace="CELERY")
app.conf.beat_schedule = SCHEDULE
task_prerun.connect(close_old_connections)
worker_process_init.connect(calm_collector)
monitor(app)
