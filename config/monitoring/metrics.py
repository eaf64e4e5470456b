"""`/metrics`: the whole site's figures, from whichever web process is asked."""

from collections.abc import Callable, Iterator
from datetime import timedelta
from itertools import accumulate

from django.apps import apps
from django.conf import settings
from django.db import DatabaseError
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.http import require_safe
from prometheus_client import generate_latest
from prometheus_client.core import GaugeMetricFamily, HistogramMetricFamily, Metric
from prometheus_client.registry import Collector
from redis import RedisError

from config.monitoring.web import SOCKET_KINDS
from frontend.backup_status import BackupStatus
from frontend.health import require_database
from tournaments.core import clock, measures
from tournaments.core.due import DueWork
from tournaments.core.redis_client import redis_client
from workers.schedule import QUEUES

OVERDUE_AFTER = timedelta(seconds=15)
"""Longer than the slowest sweep's period."""
OVERDUE_ATTEMPTS = 3
"""A sweep moves `due_at` on, so work that it hands out in vain shows only by this."""


@require_safe
def metrics(request: HttpRequest) -> HttpResponse:
    if not settings.METRICS_TOKEN:
        raise Http404
    sent = request.headers.get("Authorization", "")
    if not constant_time_compare(sent, f"Bearer {settings.METRICS_TOKEN}"):
        return HttpResponse(
            "Send NECTARCUP_METRICS_TOKEN as 'Authorization: Bearer TOKEN'.\n",
            content_type="text/plain",
            status=401,
            headers={"WWW-Authenticate": "Bearer"},
        )
    return HttpResponse(generate_latest(Site()), content_type="text/plain; version=0.0.4")


class Site(Collector):
    def collect(self) -> Iterator[Metric]:
        """A store that is down takes only its own figures with it."""
        sources: dict[str, Callable[[], Iterator[Metric]]] = {
            "postgres": _from_postgres,
            "redis": _from_redis,
        }
        answers = {}
        for store, read in sources.items():
            try:
                yield from list(read())
                answers[store] = 1
            except (DatabaseError, RedisError):
                answers[store] = 0
        yield _gauge("store_up", "Whether the store answered.", "store", answers)


def _from_postgres() -> Iterator[Metric]:
    require_database()
    late = Q(due_at__lt=clock.now() - OVERDUE_AFTER) | Q(attempts__gte=OVERDUE_ATTEMPTS)
    overdue = {
        str(model._meta.model_name): model._base_manager.filter(late, due_at__isnull=False).count()
        for model in apps.get_models()
        if issubclass(model, DueWork)
    }
    yield _gauge("overdue_work", "Rows whose work should have been done by now.", "kind", overdue)


def _from_redis() -> Iterator[Metric]:
    processes = measures.sockets_by_process()
    yield GaugeMetricFamily("nectarcup_web_processes", "Web processes alive.", len(processes))
    sockets = {kind: sum(process[kind] for process in processes) for kind in SOCKET_KINDS}
    yield _gauge("sockets", "Open WebSockets.", "kind", sockets)
    depths = {queue: redis_client().llen(queue) for queue in QUEUES}
    yield _gauge("queue_depth", "Tasks that no worker has taken yet.", "queue", depths)
    yield from _backups()
    yield _histogram("move_latency", "From a move's arrival to its ack.", measures.move_latency)
    yield _histogram(
        "deadline_lateness", "From a deadline to its entry's commit.", measures.deadline_lateness
    )


def _backups() -> Iterator[Metric]:
    status = BackupStatus.read()
    yield GaugeMetricFamily(
        "nectarcup_last_backup_timestamp_seconds",
        "When the newest automatic backup was made, or 0 if none is known.",
        status.last_at.timestamp() if status and status.last_at else 0,
    )
    yield GaugeMetricFamily(
        "nectarcup_backup_failing",
        "Whether the backup that is due could not be made.",
        bool(status and status.failure),
    )


def _gauge(name: str, meaning: str, label: str, values: dict[str, int]) -> Metric:
    gauge = GaugeMetricFamily(f"nectarcup_{name}", meaning, labels=[label])
    for key, value in values.items():
        gauge.add_metric([key], value)
    return gauge


def _histogram(name: str, meaning: str, durations: measures.Durations) -> Metric:
    counts, sum_ms = durations.of_the_site()
    bounds = [*(str(bound_ms / 1000) for bound_ms in measures.BOUNDS_MS), "+Inf"]
    buckets = list(zip(bounds, accumulate(counts), strict=True))
    return HistogramMetricFamily(f"nectarcup_{name}_seconds", meaning, buckets, sum_ms / 1000)
