"""Buttons on an event's page: check-in, an arena's pause, the calendar file and the exports."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from frontend.calendars import event_calendar
from frontend.downloads import download
from frontend.pages.events.access import find_event
from frontend.pages.events.public import entrant
from tournaments.events.actions.entrants import entering


@require_POST
def check_in(request: HttpRequest, event_id: str) -> HttpResponse:
    event = find_event(request, event_id)
    entering.check_in(entrant(request), event.pk)
    return redirect(event)


@require_POST
def pause(request: HttpRequest, event_id: str) -> HttpResponse:
    event = find_event(request, event_id)
    entering.pause_entry(entrant(request), event.pk)
    return redirect(event)


@require_safe
def calendar(request: HttpRequest, event_id: str) -> HttpResponse:
    return event_calendar.download(find_event(request, event_id))


@require_safe
def export(request: HttpRequest, event_id: str, file: str) -> HttpResponse:
    return download(request, find_event(request, event_id), file)
