"""An event's audit log: all of it for its staff, and what touches results for everyone."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from frontend.pages.events.access import find_event, for_referees
from frontend.pages.paging import page_of
from tournaments.events.decisions.history import undoable
from tournaments.events.models import Event
from tournaments.organizations import audit
from tournaments.players.models import Player

PAGE_SIZE = 50


@require_safe
@for_referees
def staff_log(request: HttpRequest, actor: Player, event: Event) -> HttpResponse:
    context: dict[str, Any] = _context(request, event) | {"is_whole": True}
    shown = undoable(event).filter(logged_as__in=context["page"], offender=None)
    decisions = {decision.logged_as_id: decision.pk for decision in shown}
    context["lines"] = [
        {"entry": line.entry, "text": line.text, "decision": decisions.get(line.entry.pk)}
        for line in context["lines"]
    ]
    return render(request, "results/staff_log.html", context)


@require_safe
def public_log(request: HttpRequest, event_id: str) -> HttpResponse:
    context = _context(request, find_event(request, event_id), is_public=True)
    return render(request, "results/public_log.html", context)


def _context(request: HttpRequest, event: Event, **conditions: bool) -> dict[str, Any]:
    entries = event.audit_entries.filter(**conditions).select_related("actor").order_by("-pk")
    page = page_of(request, entries, PAGE_SIZE)
    return {"event": event, "page": page, "lines": audit.read(page)}
