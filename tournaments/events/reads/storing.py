"""Brings an event's stored view up to date, and only then tells its open pages."""

from collections.abc import Iterator
from datetime import timedelta
from time import monotonic

from django.core.cache import cache
from django.db import transaction

from tournaments.core import clock
from tournaments.core.nudges import nudge
from tournaments.events.models import Event, PendingChange, StoredStanding, StoredView
from tournaments.events.reads.deriving import Derived, derive
from tournaments.events.reads.record import Record
from tournaments.events.reads.stored import LAYOUT, encode
from tournaments.formats.registry import standings_of
from tournaments.notices.outbox import refresh_pages

STORE_TASK = "events.store_view"
LEASE = timedelta(seconds=5)
"""How long a worker that has begun is left to it, and so how soon one that fails is followed."""
REST = 2
"""Times as long as the storing took, so that a busy event takes a third of a worker at most."""
UNREAD_REST = 30
"""The same, for a view that nobody has read for `READ_FOR_S`."""
READ_FOR_S = 120

_COLUMNS = ("in_groups", "in_stage", "in_event", "placement")
_FIELDS = ("stage", "entry", *_COLUMNS)
Rows = dict[tuple[int, int], tuple[int, int, int | None, bytes]]
"""The `_COLUMNS`, by stage and entry."""


def sweep_views() -> None:
    resting = StoredView.objects.filter(rests_until__gt=clock.now())
    behind = PendingChange.objects.exclude(event__in=resting.values("event"))
    for event_id in behind.values_list("event", flat=True).distinct():
        nudge(STORE_TASK, event_id)


def store_when_rested(event_id: str) -> None:
    """For a worker. The sweep comes back for a view that is still resting."""
    view, now = StoredView.objects.filter(pk=event_id), clock.now()
    with transaction.atomic():
        # It must not wait for a store that outlasts its lease, or no worker would be left.
        unlocked = view.select_for_update(skip_locked=True).exclude(rests_until__gt=now)
        is_ours = bool(unlocked.values("pk")) and view.update(rests_until=now + LEASE)
    if is_ours or not view.exists():
        began_s = monotonic()
        store_view(event_id)
        took = timedelta(seconds=monotonic() - began_s)
        rest = REST if cache.get(f"event:{event_id}:read") else UNREAD_REST
        view.update(rests_until=clock.now() + rest * took)


def note_read(event_id: str) -> bool:
    """Keeps the workers prompt with this view, and says whether they were so far."""
    key = f"event:{event_id}:read"
    was_read = bool(cache.get(key))
    cache.set(key, True, READ_FOR_S)
    if not was_read:
        StoredView.objects.filter(pk=event_id).update(rests_until=None)
    return was_read


def store_view(event_id: str) -> None:
    """Afterwards it has all that was committed before the call. Of a crowd, one does the work."""
    pending = PendingChange.objects.filter(event=event_id)
    owed = pending.order_by("pk").values_list("pk", flat=True).last() or 0
    with transaction.atomic():
        if Event.objects.filter(pk=event_id).exists():
            StoredView.objects.bulk_create([StoredView(pk=event_id)], ignore_conflicts=True)
        view = StoredView.objects.select_for_update().filter(pk=event_id).first()
        # These are read before the record, so one that comes meanwhile stays pending.
        changes = dict(pending.values_list("pk", "made_at"))
        if view is None:
            pending.delete()
        elif view.layout != LAYOUT or any(change <= owed for change in changes):
            view.version += len(changes)
            view.changed_at = max(filter(None, (view.changed_at, *changes.values())), default=None)
            _write(view, Record(Event.objects.get(pk=event_id)))
            pending.filter(pk__in=changes).delete()
        else:
            return
        refresh_pages(f"event:{event_id}")


def differences() -> Iterator[str]:
    """Of the views that claim to be up to date."""
    current = StoredView.objects.filter(layout=LAYOUT).select_related("event").order_by("pk")
    for view in current.exclude(event__in=PendingChange.objects.values("event")).iterator():
        record = Record(view.event)
        derived = derive(record)
        stored = (bytes(view.summary), bytes(view.brackets), _stored_rows(view))
        if stored != (encode(derived.summary), encode(derived.brackets), _rows(record, derived)):
            yield f"Event {view.pk}: its stored standings are not those that its results give."


def _write(view: StoredView, record: Record) -> None:
    derived = derive(record)
    view.summary, view.brackets = encode(derived.summary), encode(derived.brackets)
    view.layout = LAYOUT
    view.save(update_fields=["version", "changed_at", "layout", "summary", "brackets"])
    old, new = _stored_rows(view), _rows(record, derived)
    for stage in {stage for stage, _ in old.keys() - new.keys()}:
        gone = [entry for number, entry in old.keys() - new.keys() if number == stage]
        view.rows.filter(stage=stage, entry__in=gone).delete()
    StoredStanding.objects.bulk_create(
        (
            StoredStanding(view_id=view.pk, **dict(zip(_FIELDS, key + row, strict=True)))
            for key, row in new.items()
            if old.get(key) != row
        ),
        update_conflicts=True,
        unique_fields=["view", "stage", "entry"],
        update_fields=_COLUMNS,
    )


def _stored_rows(view: StoredView) -> Rows:
    return {row[:2]: row[2:] for row in view.rows.values_list(*_FIELDS)}


def _rows(record: Record, derived: Derived) -> Rows:
    rows: Rows = {}
    for stage, placements in zip(record.stages, derived.placements, strict=True):
        in_stage = {row.entrant: at for at, row in enumerate(standings_of(record.facts_of(stage)))}
        for at, (entry, placement) in enumerate(placements.items()):
            in_event = derived.in_event[entry] if placement.overall else None
            rows[stage.number, entry] = (at, in_stage[entry], in_event, encode(placement))
    return rows
