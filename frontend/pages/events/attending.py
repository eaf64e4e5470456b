"""Buttons on an event's page: an entrant's own, the calendar file and the exports."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from frontend.calendars import event_calendar
from frontend.downloads import download
from frontend.pages.events.access import find_event
from frontend.pages.events.public import entrant
from frontend.refusals import View
from tournaments.players.models import Player


def entrant_button(action: Callable[[Player, str], object]) -> View:
    @require_POST
    def view(request: HttpRequest, event_id: str) -> HttpResponse:
        event = find_event(request, event_id)
        action(entrant(request), event.pk)
        return redirect(event)

    return view


@require_safe
def calendar(request: HttpRequest, event_id: str) -> HttpResponse:
    return event_calendar.download(find_event(request, event_id))


@require_safe
def export(request: HttpRequest, event_id: str, file: str) -> HttpResponse:
    return download(request, find_event(request, event_id), file)
