"""The organizer's import: give a list, see what each line would do, confirm."""

from collections import Counter

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from frontend.pages.events.access import for_organizers
from frontend.pages.imports.forms import ListForm, pack, unpack
from frontend.refusals import shows_refusals
from games.refusal import Refusal
from tournaments.entrant_lists.entrants import EntrantList
from tournaments.events.entrants.import_plan import Outcome, plan_import
from tournaments.events.entrants.importing import import_entrants
from tournaments.events.models import Event
from tournaments.formats.wording import counted
from tournaments.notices import approval
from tournaments.players.models import Player


@never_cache
@for_organizers
def give_list(request: HttpRequest, actor: Player, event: Event) -> HttpResponse:
    form = ListForm(request.POST, request.FILES) if request.method == "POST" else ListForm()
    if form.is_valid():
        try:
            return _preview(request, actor, event, form.listed)
        except Refusal as refusal:
            form.add_error(None, refusal.message)
    return render(request, "imports/give.html", {"event": event, "form": form})


@require_POST
@never_cache
@for_organizers
@shows_refusals
def confirm(request: HttpRequest, actor: Player, event: Event) -> HttpResponse:
    listed = unpack(request.POST.get("list", ""))
    seen, by_mail = request.POST.get("seen", ""), "by_mail" in request.POST
    try:
        plan = import_entrants(actor, event.pk, listed, seen=seen, by_mail=by_mail)
    except Refusal as refusal:
        event.refresh_from_db()
        return _preview(request, actor, event, listed, refusal.message)
    if plan.headcount:
        messages.success(request, f"Imported {counted(plan.headcount, 'player')}.")
    if plan.invited:
        invited = counted(plan.invited_count, "player")
        messages.success(request, f"Invited {invited}. They are in once they accept.")
    if not plan.adds_anyone:
        messages.info(request, "Everyone on that list who can enter is in already.")
    return redirect("event-entrants" if plan.invited else "event-claims", event.pk)


def _preview(
    request: HttpRequest, actor: Player, event: Event, listed: EntrantList, complaint: str = ""
) -> HttpResponse:
    plan = plan_import(actor, event, listed)
    tally = Counter(verdict.outcome for verdict in plan.verdicts)
    has_addresses = any(one.email for team in plan.teams for one in team)
    context = {
        "event": event,
        "plan": plan,
        "complaint": complaint,
        "tally": [(outcome, tally[outcome]) for outcome in Outcome if tally[outcome]],
        "has_addresses": has_addresses,
        "offers_mail": has_addresses and not event.is_draft,
        "mail_obstacle": approval.obstacle(actor),
        "packed": pack(listed),
        "form": ListForm(initial={"pasted": request.POST.get("pasted", "")}),
    }
    return render(request, "imports/preview.html", context)
