"""Keeps costly answers, such as a large event's workbook, out of the web process.

A thread that computes there slows every page and move, since they share the interpreter. So a
costly view begins with `postponed`, and `config.low_priority` then sends it the request again.
"""

import asyncio
from typing import NamedTuple
from weakref import WeakValueDictionary

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from tournaments.core.throttling import address_of
from tournaments.events.models import Event, Side

TICKET = "nectarcup.ticket"
"""A key of the request's scope."""
FEW_ROWS = 2000
"""Work on fewer than these is done sooner than that process could be started."""
BYTES_A_ROW = 15

_visitor_locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()


class Ticket(NamedTuple):
    lock: asyncio.Lock
    """Shared by one visitor's costly requests, and gone with the last of them."""
    is_postponed: bool


def postponed(request: HttpRequest, event: Event, more_rows: int = 0) -> HttpResponse | None:
    """What the view must return, unless it may go on. Ask after its checks, and before any write.

    It may go on if the work is small, and the visitor has no other costly request under way.
    """
    scope = getattr(request, "scope", {})
    if "state" not in scope or TICKET in scope:  # It is no web process's, or has been let through.
        return None
    session = request.COOKIES.get(settings.SESSION_COOKIE_NAME)
    visitor = request.headers.get("Authorization") or session or address_of(request)
    own = asyncio.Lock()
    lock = _visitor_locks.setdefault(visitor, own)
    is_postponed = lock is not own or _size(request, event) + more_rows >= FEW_ROWS
    scope[TICKET] = Ticket(lock, is_postponed)
    # Nobody gets this reply. As a refusal it leaves no receipt, which would answer the second try.
    return HttpResponse(status=429) if is_postponed else None


def _size(request: HttpRequest, event: Event) -> int:
    """In rows, roughly: those of the event's entrants and seats, and of any list that was sent."""
    seats = Side.objects.filter(table__round__stage__event=event)[:FEW_ROWS].count()
    sent = int(request.headers.get("Content-Length") or 0) // BYTES_A_ROW
    return event.entries.all()[:FEW_ROWS].count() + seats + sent
