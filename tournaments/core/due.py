"""Work that is due is a row. A nudge makes it prompt; the sweep makes it certain."""

import logging
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.db import models, transaction
from django.db.models import F, Q, Value
from django.db.models.functions import Least, Power

from tournaments.core import clock
from tournaments.core.nudges import nudge

logger = logging.getLogger(__name__)

BATCH = 500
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


def overdue(rows: models.QuerySet[Any]) -> models.QuerySet[Any]:
    return rows.filter(due_at__lte=clock.now() - HEAD_START)


@transaction.atomic
def lease(rows: models.QuerySet[Any], limit: int = SWEEP_BATCH) -> list[Any]:
    """The keys of the most overdue rows, which are put off."""
    if keys := list(_unlocked(overdue(rows)).values_list("pk", flat=True)[:limit]):
        _put_off(rows.filter(pk__in=keys))
    return keys


def sweep(rows: models.QuerySet[Any], task: str, limit: int = SWEEP_BATCH) -> None:
    """Queues `task` for each overdue row. No lock is held by the time that it runs."""
    for key in lease(rows, limit):
        nudge(task, key)


def sweep_in_batches(rows: models.QuerySet[Any], task: str, size: int) -> None:
    """The same, for a task that takes a list of keys."""
    keys = lease(rows)
    for start in range(0, len(keys), size):
        nudge(task, keys[start : start + size])


def sweep_all_at_once(rows: models.QuerySet[Any], task: str, *fields: str) -> None:
    """For a task that takes all that is due. It is queued once for each value of `fields`."""
    for _, *arguments in overdue(rows).values_list(Value(1), *fields).distinct():
        nudge(task, *arguments)


def handle_all(rows: models.QuerySet[Any], handle: Callable[[list[Any]], None]) -> None:
    """What comes in meanwhile is left to its own nudge, so that more gathers for the next batch."""
    while handle_batch(rows, handle) == BATCH:
        pass


@transaction.atomic(savepoint=False)
def handle_batch(rows: models.QuerySet[Any], handle: Callable[[list[Any]], None]) -> int:
    """Gives `handle` the first rows that are due, locked, and says how many.

    It is for rows that are due as soon as they are written, so it takes a new one by any clock.
    """
    is_due = Q(attempts=0) | Q(due_at__lte=clock.now())
    pending = [list(_unlocked(rows.filter(is_due, due_at__isnull=False))[:BATCH])]
    count = len(pending[0])
    while pending and (batch := pending.pop()):
        try:
            with transaction.atomic():
                handle(batch)
        except Exception:  # Halving finds the bad row, which must not hold up the others.
            if half := len(batch) // 2:
                pending += [batch[half:], batch[:half]]
            else:
                logger.exception("%s failed, and will be tried again", batch[0])
                _put_off(rows.filter(pk=batch[0].pk))
    return count


def _unlocked(rows: models.QuerySet[Any]) -> models.QuerySet[Any]:
    in_order = rows.order_by("due_at", "pk")
    return in_order.select_for_update(skip_locked=True, no_key=True, of=["self"])


def _put_off(rows: models.QuerySet[Any]) -> None:
    """For twice as long each time, so a backlog or a failing row is not tried every second."""
    length = models.ExpressionWrapper(
        Value(FIRST_LEASE) * Power(2, Least("attempts", MOST_DOUBLINGS)),
        output_field=models.DurationField(),
    )
    rows.update(due_at=clock.now() + length, attempts=F("attempts") + 1)
