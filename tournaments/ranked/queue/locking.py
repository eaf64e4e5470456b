"""One lock for the whole queue, since a ticket may stand in all of its lines at once."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from tournaments.core.sql import take_lock


@contextmanager
def queue_locked() -> Iterator[None]:
    """A transaction in which nobody else changes the queue or seats anyone from it."""
    with transaction.atomic():
        take_lock("ranked queue")
        yield
