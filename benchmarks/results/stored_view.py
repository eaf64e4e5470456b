"""Holds an event's stored view back, so that its share of a round's cost can be told apart."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from tournaments.core import clock
from tournaments.events.models import PendingChange, StoredView
from tournaments.events.reads.storing import note_read


@contextmanager
def held_back() -> Iterator[None]:
    StoredView.objects.update(rests_until=clock.now() + timedelta(hours=1))
    yield
    StoredView.objects.update(rests_until=None)


def read_all() -> None:
    """As an open page does. The workers then keep up for longer than a trickle lasts."""
    for event_id in StoredView.objects.values_list("pk", flat=True):
        note_read(event_id)


def is_behind() -> bool:
    is_held = StoredView.objects.filter(rests_until__gt=clock.now() + timedelta(minutes=1)).exists()
    return not is_held and PendingChange.objects.exists()
