"""What happens around every task.

Celery imports this with the tasks. On macOS a worker's processes are spawned and not forked, so
they inherit no receiver from their parent.
"""

from celery import signals
from django.db import close_old_connections

from config import ticks
from config.collector import calm_collector
from config.monitoring.workers import monitor

signals.before_task_publish.connect(ticks.mark_fresh)
signals.task_prerun.connect(close_old_connections)
signals.worker_process_init.connect(calm_collector)
monitor()
