"""Buttons on an event's page: check-in, an arena's pause, the calendar file and the exports."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from frontend.calendars import event_calendar
from frontend.downloads import download
from frontend.pages.events.access import find_event
from frontend.pages.events.public import entrant
from frontend.refusals import shows_refusals
from tournaments.events.actions.entrants import entering


@require_POST
@shows_refusals
def check_in(request: HttpRequest, event_id: str) -> HttpResponse:
    event = find_event(request, event_id)
    entering.check_in(entrant(request), event.pk)
    return redirect(event)


@require_POST
@shows_refusals
def pause(request: HttpRequest, event_id: str) -> HttpResponse:
    event = find_event(request, event_id)
    entering.pause_entry(entrant(request), event.pk)
    return redirect(event)


@require_safe
def calendar(request: HttpRequest, event_id: str) -> HttpResponse:
    return event_calendar.download(find_event(request, event_id))


@require_safe
@never_cache
def export(request: HttpRequest, event_id: str, file: str) -> HttpResponse:
    return download(request, find_event(request, event_id), file)
