"""Lets everyone who follows an event share one reading of it, for as long as that is true."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import lru_cache, wraps
from threading import Lock, RLock
from time import monotonic_ns
from typing import Any, TypeVar, TypeVarTuple

from frontend.pages.events.fingerprint import fingerprint
from tournaments.events.models import Event
from tournaments.events.reads.record import Record

EVENTS_KEPT = 16
LAG_NS_AN_ENTRANT = 20_000_000
"""Half of a page's usual rest between refreshes, in js/events/following.js."""

T = TypeVar("T")
Keys = TypeVarTuple("Keys")


class Snapshot:
    """A record and what has been worked out from it. Threads share it, so nobody changes either."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self._known: dict[Hashable, Any] = {}
        self._lock = RLock()

    def once(self, key: Hashable, compute: Callable[[], T]) -> T:
        if key not in self._known:
            with self._lock:
                if key not in self._known:
                    self._known[key] = compute()
        value: T = self._known[key]
        return value


def kept(compute: Callable[[Snapshot, *Keys], T]) -> Callable[[Snapshot, *Keys], T]:
    """For a function of a snapshot that reads no clock and no viewer."""

    @wraps(compute)
    def recall(snapshot: Snapshot, *keys: *Keys) -> T:
        return snapshot.once((compute, keys), lambda: compute(snapshot, *keys))

    return recall


@dataclass
class _Shelf:
    lock: Lock = field(default_factory=Lock)
    snapshot: Snapshot | None = None
    fingerprint: int | None = None
    """None if the event changed while it was being read."""
    begun_ns: int = 0


@lru_cache(maxsize=EVENTS_KEPT)
def _shelf(event_id: str) -> _Shelf:
    return _Shelf()


def snapshot_of(event_id: str, make_do: Callable[[], Snapshot | None] | None = None) -> Snapshot:
    """It holds all that was committed before the call. A crowd waits for one reader.

    If that takes a new reading, `make_do` is first asked for an older one that will serve.
    """
    asked_ns, current, shelf = monotonic_ns(), fingerprint(event_id), _shelf(event_id)
    if make_do and shelf.fingerprint != current and (older := make_do()):
        return older
    has_to_wait = shelf.lock.locked()
    with shelf.lock:
        if shelf.snapshot and (shelf.fingerprint == current or shelf.begun_ns > asked_ns):
            return shelf.snapshot
        begun_ns, before = monotonic_ns(), fingerprint(event_id) if has_to_wait else current
        snapshot = Snapshot(Record(Event.objects.get(pk=event_id)))
        steady = before if fingerprint(event_id) == before else None
        shelf.snapshot, shelf.fingerprint, shelf.begun_ns = snapshot, steady, begun_ns
        return snapshot


def lagging_snapshot_of(event: Event, ns_an_entrant: int = LAG_NS_AN_ENTRANT) -> Snapshot | None:
    """A recent reading, unchecked, of a running event, for a page that will ask again.

    Results can come faster than a large event is read, and a crowd must not queue behind each.
    """
    shelf = _shelf(event.pk)
    snapshot = shelf.snapshot
    if not (snapshot and event.is_running and snapshot.record.event.is_running):
        return None
    allowed_ns = ns_an_entrant * len(snapshot.record.roster)
    if shelf.lock.locked():
        allowed_ns *= 3  # Its successor is on the way.
    return snapshot if monotonic_ns() - shelf.begun_ns < allowed_ns else None
