"""Work that is due is a row. A nudge makes it prompt; the sweep makes it certain."""

from datetime import timedelta
from typing import Any

from django.db import models, transaction
from django.db.models import F, Q, Value
from django.db.models.functions import Least, Power

from tournaments.core import clock
from tournaments.core.nudges import nudge

SWEEP_BATCH = 200
HEAD_START = timedelta(milliseconds=250)
"""How long a row is left to its nudge before the sweep takes it."""
FIRST_LEASE = timedelta(seconds=2)
MOST_DOUBLINGS = 5


class DueWork(models.Model):
    """A row that a worker must look at once `due_at` has come.

    `due_at` is no deadline: the sweep moves it on as its lease. The handler works out from the
    facts what is to be done, and ends by setting the next `due_at` with `attempts` at 0.
    """

    due_at = models.DateTimeField(null=True, blank=True, editable=False)
    attempts = models.PositiveIntegerField(default=0, editable=False)

    class Meta:
        abstract = True
        indexes = [
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="%(class)s_due")
        ]


def lease(rows: models.QuerySet[Any], limit: int = SWEEP_BATCH) -> list[Any]:
    """The keys of the most overdue rows, each put off for twice as long as the last time.

    So a backlog, or a row that keeps failing, is not queued again every second.
    """
    now = clock.now()
    with transaction.atomic():
        overdue = rows.filter(due_at__lte=now - HEAD_START).order_by("due_at")
        unlocked = overdue.select_for_update(skip_locked=True, no_key=True, of=["self"])
        keys = list(unlocked.values_list("pk", flat=True)[:limit])
        if keys:
            length = models.ExpressionWrapper(
                Value(FIRST_LEASE) * Power(2, Least("attempts", MOST_DOUBLINGS)),
                output_field=models.DurationField(),
            )
            rows.filter(pk__in=keys).update(due_at=now + length, attempts=F("attempts") + 1)
    return keys


def sweep(rows: models.QuerySet[Any], task: str) -> None:
    """Queues `task` for each overdue row. No lock is held by the time that it runs."""
    for key in lease(rows):
        nudge(task, key)


def sweep_in_batches(rows: models.QuerySet[Any], task: str, size: int) -> None:
    """The same, for a task that takes a list of keys."""
    keys = lease(rows)
    for start in range(0, len(keys), size):
        nudge(task, keys[start : start + size])
