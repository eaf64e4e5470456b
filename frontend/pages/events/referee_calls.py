"""The players' side of the control room: calling a referee, and hearing why play has stopped."""

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from frontend.pages.events.access import find_event
from frontend.pages.events.public import entrant
from frontend.visitors import current_player
from games.refusal import Refusal
from tournaments.events.actions.control import calls
from tournaments.events.reads.lineups import entry_of
from tournaments.events.wording import LINE_LENGTH


@require_http_methods(["GET", "HEAD", "POST"])
def call(request: HttpRequest, event_id: str) -> HttpResponse:
    """A page of its own, whose panel a table shows over the board."""
    event, me, problem = find_event(request, event_id), current_player(request), ""
    if request.method == "POST":
        try:
            if "cancel" in request.POST:
                calls.cancel_call(entrant(request), event.pk)
            else:
                calls.call_referee(entrant(request), event.pk, request.POST.get("message", ""))
        except Refusal as refusal:
            problem = refusal.message
        else:
            return redirect("event-call", event.pk)
    context = {
        "event": event,
        "may_call": bool(me and not event.is_over and entry_of(me, event)),
        "call": me and calls.latest_call(me, event),
        "problem": problem,
        "typed": request.POST.get("message", ""),
        "line_length": LINE_LENGTH,
    }
    return render(request, "control/call.html", context)


@require_safe
def why_paused(request: HttpRequest, event_id: str, match_id: str) -> HttpResponse:
    event = find_event(request, event_id)
    pauses = event.pauses.filter(Q(match=None) | Q(match=match_id), ended_at=None).order_by("pk")
    context = {"match_id": match_id, "source": request.path, "pauses": pauses}
    return render(request, "control/why_paused.html", context)
