"""How an event is changed: under its lock, with word to its pages and work left for its driver."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import F, QuerySet

from games.refusal import Refusal
from tournaments.core import clock
from tournaments.core.nudges import nudge
from tournaments.core.precompiled import precompiled_first
from tournaments.events.ended_calls import close_ended_calls
from tournaments.events.models import Event, LeftOut, PendingChange, Recurrence
from tournaments.events.placeholders import discard_unentered
from tournaments.events.reads.storing import STORE_TASK
from tournaments.notices.outbox import refresh_pages
from tournaments.players.models import Player

ADVANCE_TASK = "events.advance_event"
RECUR_TASK = "events.create_next"
REFRESH_TASK = "events.refresh_pages"
"""Tells open pages of a change that the stored view and the kept lists do not show."""
EVENTS = "events"
"""The subject of the pages that list events."""


@precompiled_first
def _locked(event_id: str) -> QuerySet[Event]:
    return Event.objects.select_for_update(no_key=True).filter(pk=event_id)


@contextmanager
def changing(
    event_id: str, by: Player | None = None, *, keeps_everyone: bool = False
) -> Iterator[Event]:
    """The event as it stands, locked until the transaction ends. See `note_change` for `by`.

    A change that `keeps_everyone` holds the lock for less time, as it leaves no link to discard.
    """
    with transaction.atomic():
        if not (event := _locked(event_id)):
            raise Refusal("no_such_event", "This event no longer exists. Its draft was deleted.")
        status = event.status
        yield event
        if event.is_over and event.status != status:
            _after_the_end(event)
        if not keeps_everyone:
            discard_unentered(event_id)
        if event.started_at:
            close_ended_calls(event_id)
        note_change(event_id, by)
        if event.is_scheduled or event.status != status:
            refresh_pages(EVENTS)


def hold_still(event_id: str) -> Event | None:
    """Keeps `changing` out until the transaction ends, but not others who hold it like this.

    The transaction must not go on to `changing`, or two of them would deadlock.
    """
    shared = Event.objects.raw("SELECT id FROM events_event WHERE id = %s FOR SHARE", [event_id])
    return next(iter(shared), None)


def note_change(event_id: str, by: Player | None = None) -> None:
    """Raises the event's version. `by` sees the change at once, and others once it is stored."""
    PendingChange.objects.create(event_id=event_id, made_by=by.pk if by else None)
    nudge(STORE_TASK, event_id)


def _after_the_end(event: Event) -> None:
    if event.recurs and event.visibility == Event.Visibility.INVITED:
        ask_for_next(event)  # Whoever came in since the start is invited to the next date.
    else:
        # A name that only waited has nobody behind it who could look up the reason.
        waited = event.left_out.filter(reason=LeftOut.Reason.NO_PLACE)
        waited.filter(player__claims__placeholder=F("player")).delete()


def require_scheduled(event: Event) -> None:
    require_published(event)
    require_yet_to_start(event)


def require_published(event: Event) -> None:
    if event.is_draft:
        raise Refusal("not_published", "This event is still a draft. It must be published first.")


def require_yet_to_start(event: Event) -> None:
    require_not_over(event)
    if not event.is_yet_to_start:
        raise Refusal("already_started", "This event has already started.")


def require_running(event: Event) -> None:
    require_not_over(event)
    if not event.is_running:
        raise Refusal("not_started", "This event has not started yet.")


def require_not_over(event: Event) -> None:
    if event.is_over:
        raise Refusal("event_over", "This event is over.")


def make_due(event_id: str) -> None:
    """The update waits for the event's lock, so a driver at work cannot overwrite it unread."""
    Event.objects.filter(pk=event_id).update(due_at=clock.now(), attempts=0)
    nudge(ADVANCE_TASK, event_id)


def ask_for_next(event: Event) -> None:
    """For an event that is no longer to come."""
    if event.recurrence_id:
        Recurrence.objects.filter(pk=event.recurrence_id).update(due_at=clock.now(), attempts=0)
        nudge(RECUR_TASK, event.recurrence_id)
