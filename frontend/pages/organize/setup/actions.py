"""An organizer's buttons. One that cannot be undone asks first."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from frontend.pages.events.access import for_organizers
from games.refusal import Refusal
from tournaments.events.actions.setup import drafts, organizing
from tournaments.events.actions.setup.series import Dates, dates_to_come
from tournaments.events.entries import registration
from tournaments.events.models import Event
from tournaments.events.reads.lineups import read_everyone
from tournaments.players.models import Player


@require_POST
@for_organizers
def publish(request: HttpRequest, actor: Player, event: Event) -> HttpResponse:
    try:
        drafts.publish_event(actor, event.pk)
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect("event-edit", event.pk)
    messages.success(request, "It is published.")
    return _to_overview(event)


@for_organizers
def clone(request: HttpRequest, actor: Player, event: Event) -> HttpResponse:
    if request.method != "POST":
        context = {"event": event, "has_entrants": event.entries.exists()}
        return render(request, "setup/clone.html", context)
    copy = drafts.clone_event(actor, event.pk, with_entrants="entrants" in request.POST)
    messages.success(request, "This is the copy. Check its name and start, then publish it.")
    return _to_overview(copy)


@for_organizers
def delete(request: HttpRequest, actor: Player, event: Event) -> HttpResponse:
    if request.method == "POST":
        drafts.delete_draft(actor, event.pk)
        messages.success(request, "The draft is deleted.")
        return redirect("events")
    if event.is_draft:
        return render(request, "setup/delete.html", {"event": event})
    return _to_overview(event)


@for_organizers
def start(request: HttpRequest, actor: Player, event: Event) -> HttpResponse:
    if event.is_scheduled and request.method != "POST":
        context = {"event": event, "entrants": registration.count_entrants(event)}
        return render(request, "setup/start.html", context)
    if event.is_scheduled:
        organizing.start_event(actor, event.pk)
    return _to_overview(event)


@for_organizers
def cancel(request: HttpRequest, actor: Player, event: Event) -> HttpResponse:
    if request.method == "POST":
        dates = Dates.LATER if request.POST.get("dates") == Dates.LATER else Dates.THIS
        organizing.cancel_event(actor, event.pk, request.POST.get("reason", ""), dates)
    elif not (event.is_over or event.is_draft):
        context = {"event": event, "reason_length": organizing.REASON_LENGTH}
        return render(request, "setup/cancel.html", context)
    return _to_overview(event)


@for_organizers
def stop_repeating(request: HttpRequest, actor: Player, event: Event) -> HttpResponse:
    if request.method != "POST":
        following = dates_to_come(event).first()
        context = {"event": event, "following": following}
        joined = [team for team in read_everyone(following) if team.people] if following else []
        return render(request, "setup/stop_repeating.html", context | {"joined": len(joined)})
    cancelled = organizing.stop_recurrence(actor, event.pk, keep_next="keep_next" in request.POST)
    told = " The next date is cancelled, and whoever had joined it is told." if cancelled else ""
    messages.success(request, f"It will not repeat.{told}")
    return _to_overview(event)


def _to_overview(event: Event) -> HttpResponse:
    return redirect("event-manage", event.pk)
