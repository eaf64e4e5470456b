"""Keeps what was made from one version of an event, in Django's cache."""

from collections.abc import Callable
from datetime import datetime
from hashlib import sha256
from typing import NamedTuple, TypeVar

from django.core.cache import cache
from django.db.models import Count, Max, OuterRef, Subquery

from tournaments.events.models import Event, PendingChange, StoredView

KEPT_S = 300

T = TypeVar("T")


class Version(NamedTuple):
    event: str
    number: int
    changed_at: datetime | None
    """A restore takes the number back, and this tells the two histories apart."""
    also: object = None
    """Whatever else must stay the same, for something that rests on more than the event."""


def version_of(event: Event) -> Version:
    """As of now, whatever the stored view has. Read it before whatever is to be kept under it."""
    view = StoredView.objects.filter(event=OuterRef("pk"))
    pending = PendingChange.objects.filter(event=OuterRef("pk")).values("event")
    stored, stored_at, more, latest_at = Event.objects.values_list(
        Subquery(view.values("version")),
        Subquery(view.values("changed_at")),
        Subquery(pending.annotate(count=Count("pk")).values("count")),
        Subquery(pending.annotate(latest=Max("made_at")).values("latest")),
    ).get(pk=event.pk)
    changed_at = max(filter(None, (stored_at, latest_at)), default=None)
    return Version(event.pk, (stored or 0) + (more or 0), changed_at)


def cached(version: Version, key: object, make: Callable[[], T]) -> T:
    """The `repr` of `key` names all else that the value depends on. Each key has one slot, so a
    new version replaces the last."""
    slot = f"event:{version.event}:{sha256(repr(key).encode()).hexdigest()}"
    kept: tuple[Version, T] | None = cache.get(slot)
    if kept is None or kept[0] != version:
        kept = version, make()
        cache.set(slot, kept, KEPT_S)
    return kept[1]
