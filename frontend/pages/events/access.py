"""How a page gets its event. Fetching one checks that the visitor may have it."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse

from frontend.held_codes import hold_code, sees
from frontend.refusals import View
from frontend.visitors import current_player
from games.refusal import Refusal
from tournaments.core.precompiled import precompiled_first
from tournaments.events.actions.entrants.join_codes import invites_partner
from tournaments.events.models import Event
from tournaments.events.rights import Right, require_organizer, require_referee


@precompiled_first
def _event(event_id: str) -> QuerySet[Event]:
    events = Event.objects.select_related("organization__personal_of", "recurrence")
    return events.filter(pk=event_id)


def find_event(request: HttpRequest, event_id: str) -> Event:
    """An event that the visitor may not see is as missing as one that does not exist."""
    if not (event := _event(event_id)):
        raise Http404
    if not sees(request, event):
        if not invites_partner(event, request.GET.get("invitation", "")):
            raise Http404
        hold_code(request, event)
    return event


def with_right(right: Right) -> Callable[[View], View]:
    """Calls `view(request, actor, event, ...)` for those who have this right in the event."""

    def decorate(view: View) -> View:
        @login_required
        @wraps(view)
        def wrapper(request: HttpRequest, event_id: str, **arguments: Any) -> HttpResponse:
            actor, event = current_player(request), find_event(request, event_id)
            if actor is None:
                raise PermissionDenied
            try:
                right(actor, event)
            except Refusal:
                raise PermissionDenied from None
            return view(request, actor, event, **arguments)

        return wrapper

    return decorate


for_organizers, for_referees = with_right(require_organizer), with_right(require_referee)
