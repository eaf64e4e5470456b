"""Undoing any decision, and making an event longer or shorter."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from frontend.costly import postponed
from frontend.pages.events.access import for_organizers, for_referees
from frontend.pages.organize.decisions.confirming import confirm
from frontend.pages.organize.entrants.forms import whole_number
from games.refusal import Refusal
from tournaments.events.decisions.length import Finish, Rounds, round_range
from tournaments.events.decisions.undoing import undo_of
from tournaments.events.models import Event
from tournaments.events.reads.record import Record
from tournaments.players.models import Player


@require_http_methods(["GET", "HEAD", "POST"])
@for_referees
def undo(request: HttpRequest, actor: Player, event: Event, decision_id: int) -> HttpResponse:
    decision = get_object_or_404(event.decisions, pk=decision_id)
    back = reverse("event-results" if decision.table_match_id else "event-audit", args=[event.pk])
    try:
        change = undo_of(event.pk, decision_id)
        return confirm(request, actor, event, change, back=back, done="That is undone.")
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect(back)


@require_http_methods(["GET", "HEAD", "POST"])
@for_organizers
def length(request: HttpRequest, actor: Player, event: Event) -> HttpResponse:
    problem = ""
    if request.method == "POST":
        try:
            return _change_length(request, actor, event)
        except Refusal as refusal:
            problem = refusal.message
    elif later := postponed(request, event):
        return later
    record = Record(event)
    stages = [
        {
            "stage": stage,
            "choices": choices,
            "drawn": record.facts_of(stage).rounds_drawn,
            "planned": stage.format.planned_rounds(record.facts_of(stage)),
        }
        for stage in record.reached
        if event.status != Event.Status.CANCELLED
        and (stage == record.current or not record.is_sealed(stage))
        and (choices := round_range(record, stage))
    ]
    context = {
        "event": event,
        "stages": stages,
        "has_stages": len(record.stages) > 1,
        "problem": problem,
    }
    return render(request, "decisions/length.html", context)


def _change_length(request: HttpRequest, actor: Player, event: Event) -> HttpResponse:
    typed, back = request.POST, reverse("event-control", args=[event.pk])
    if typed.get("do") == "finish":
        done = "The event is finished. You can undo this in the log."
        return confirm(request, actor, event, Finish(), back=back, done=done)
    change = Rounds(whole_number(typed.get("stage", "")), whole_number(typed.get("rounds", "")))
    return confirm(request, actor, event, change, back=back, done="The rounds are changed.")
