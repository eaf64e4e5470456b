"""The dates of a repeating event, and which of them a change is for."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum

from django.db import transaction
from django.db.models import Q, QuerySet

from tournaments.events.changes import changing
from tournaments.events.models import Event, Recurrence
from tournaments.events.rights import require_organizer
from tournaments.events.staff_actions import action
from tournaments.players.models import Player


class Dates(StrEnum):
    THIS = "this"
    LATER = "later"
    """This date and all later ones."""


@contextmanager
def changing_series(event_id: str, by: Player | None = None) -> Iterator[Event]:
    """As `changing`. No other date changes meanwhile, and none is added."""
    series = Recurrence.objects.filter(events=event_id)
    dates = Event.objects.filter(Q(pk=event_id) | Q(recurrence__in=series, ended_at=None))
    with transaction.atomic():
        list(dates.select_for_update(no_key=True).order_by("pk").values_list("pk"))
        list(series.select_for_update(no_key=True, of=["self"]).values_list("pk"))
        with changing(event_id, by) as event:
            yield event


series_action = action(require_organizer, changing_series)
"""An organizer's that may reach the later dates."""


def later_dates(event: Event) -> QuerySet[Event]:
    """Those that have been made already, and are not over."""
    if event.recurrence_id is None:
        return Event.objects.none()
    later = Event.objects.filter(recurrence=event.recurrence_id, occurrence__gt=event.occurrence)
    return later.filter(ended_at=None).order_by("occurrence")


def dates_to_come(event: Event) -> QuerySet[Event]:
    """The later ones that have not started."""
    return later_dates(event).filter(status=Event.Status.SCHEDULED)
