"""The organizer's import: give a list, see and change how it is read, confirm."""

from collections import Counter
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from frontend.costly import postponed
from frontend.pages.events.access import for_organizers
from frontend.pages.organize.imports import drafts
from frontend.pages.organize.imports.forms import ChoicesForm, ListForm
from frontend.pages.organize.imports.line_rows import page_of_lines
from frontend.refusals import refusals_in
from games.refusal import Refusal
from tournaments.entrant_lists.choices import Choices
from tournaments.entrant_lists.reading import Source, read_list
from tournaments.events.actions.entrants.import_plan import ImportPlan, Outcome, plan_import
from tournaments.events.actions.entrants.importing import import_entrants
from tournaments.events.models import Event
from tournaments.language import counted
from tournaments.notices import approval
from tournaments.players.models import Player


@sensitive_post_parameters()
@for_organizers
def give_list(request: HttpRequest, actor: Player, event: Event) -> HttpResponse:
    form = ListForm(request.POST, request.FILES) if request.method == "POST" else ListForm()
    if form.is_valid():
        with refusals_in(form, "file" if request.FILES else "pasted"):
            later = postponed(request, event)
            return later or _preview(request, actor, event, form.source, Choices())
    return render(request, "imports/give.html", {"event": event, "form": form})


@sensitive_post_parameters()
@require_POST
@for_organizers
def confirm(request: HttpRequest, actor: Player, event: Event) -> HttpResponse:
    """Every button of a preview leads here."""
    if "import" not in request.POST and (later := postponed(request, event)):
        return later
    try:
        return _follow_button(request, actor, event, *drafts.unpack(request.POST))
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect("event-import", event.pk)


def _follow_button(
    request: HttpRequest, actor: Player, event: Event, source: Source, shown: drafts.Shown
) -> HttpResponse:
    choices, page = drafts.revised(shown, request.POST), request.POST.get("page", shown.page)
    complaint = ""
    if "import" in request.POST and drafts.only_unticks(shown.made, choices):
        try:
            return _import(request, actor, event, source, shown, choices)
        except Refusal as refusal:
            event.refresh_from_db()
            complaint = refusal.message
    elif "import" in request.POST:
        complaint = "Nobody is imported yet. Check what your changes do, then press Import again."
    try:
        return _preview(request, actor, event, source, choices, page, complaint)
    except Refusal as refusal:
        return _preview(request, actor, event, source, shown.made, page, refusal.message)


def _import(
    request: HttpRequest,
    actor: Player,
    event: Event,
    source: Source,
    shown: drafts.Shown,
    choices: Choices,
) -> HttpResponse:
    reading, seen = read_list(source, choices, in_pairs=event.team_size > 1), shown.digest
    listed = reading.entrants()
    # Unticking needs no second look, as long as the rest is as it was shown.
    if (
        choices != shown.made
        and plan_import(actor, event, reading.entrants(shown.made)).digest == seen
    ):
        seen = plan_import(actor, event, listed).digest
    plan = import_entrants(actor, event.pk, listed, seen=seen, by_mail="by_mail" in request.POST)
    if plan.headcount:
        imported = counted(plan.headcount, "Imported {n} player.", "Imported {n} players.")
        messages.success(request, imported)
    if plan.invited:
        invited = counted(plan.invited_count, "{n} player", "{n} players")
        messages.success(request, f"Invited {invited}. They are in once they accept.")
    if not plan.adds_anyone:
        messages.info(request, "Nobody was added. Everyone ticked who can enter is in already.")
    return redirect("event-entrants" if plan.invited else "event-claims", event.pk)


def _preview(
    request: HttpRequest,
    actor: Player,
    event: Event,
    source: Source,
    choices: Choices,
    page: int | str = 1,
    complaint: str = "",
) -> HttpResponse:
    reading = read_list(source, choices, in_pairs=event.team_size > 1)
    context: dict[str, Any] = {
        "event": event,
        "complaint": complaint,
        "question": reading.question,
        "choices": ChoicesForm(reading),
        "packed": drafts.pack_source(source),
        "form": ListForm(initial={"pasted": source if isinstance(source, str) else ""}),
    }
    if reading.question:
        shown = drafts.Shown(choices, reading.choices, reading.question.choice, {}, 1, "")
    else:
        plan = plan_import(actor, event, reading.entrants())
        lines = page_of_lines(plan, choices, page)
        boxes = {row.line: row.is_ticked for row in lines if row.has_box}
        shown = drafts.Shown(choices, reading.choices, "", boxes, lines.number, plan.digest)
        numbers = lines.paginator.get_elided_page_range(lines.number, on_each_side=2, on_ends=1)
        context |= {"lines": lines, "page_numbers": numbers, **_summary(actor, event, plan)}
    context["shown"] = drafts.pack_shown(shown)
    # A refusal's page is never kept as the reply to a form, and so neither are the names on it.
    return render(request, "imports/preview.html", context, status=409 if complaint else 200)


def _summary(actor: Player, event: Event, plan: ImportPlan) -> dict[str, Any]:
    tally = Counter(verdict.outcome for verdict in plan.verdicts)
    has_addresses = any(one.email for team in plan.teams for one in team)
    return {
        "plan": plan,
        "tally": [(outcome, tally[outcome]) for outcome in Outcome if tally[outcome]],
        "has_addresses": has_addresses,
        "offers_mail": has_addresses and not event.is_draft,
        "mail_obstacle": approval.obstacle(actor),
    }
