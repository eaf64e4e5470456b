"""A referee's pages for one match: enter or correct its result, or restart it."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from frontend.pages.events.access import for_referees
from frontend.pages.organize.decisions.confirming import confirm
from frontend.pages.organize.results.cards import card_of
from frontend.pages.organize.results.score_form import ScoreForm
from frontend.route_access import find_played
from games.refusal import Refusal
from tournaments.events.actions import over_the_board
from tournaments.events.decisions import own_tables, restarts
from tournaments.events.decisions.corrections import Correction
from tournaments.events.models import Event, TableMatch
from tournaments.events.reads.agreement import standing_agreement
from tournaments.events.reads.scoresheets import in_words
from tournaments.events.reads.seating import Seating
from tournaments.events.reads.sitters import lineups_in
from tournaments.matches.referee.outcome import Source
from tournaments.organizations import audit
from tournaments.players.models import Player


class CorrectionForm(ScoreForm):
    revision = forms.IntegerField(min_value=0)
    is_void = forms.BooleanField(required=False)


@require_http_methods(["GET", "HEAD", "POST"])
@for_referees
def edit(request: HttpRequest, actor: Player, event: Event, match_id: str) -> HttpResponse:
    """The form, and after it the preview. The button that was pressed says which `step` is next."""
    played = find_played(event, match_id)
    seating = Seating(played)
    roster = lineups_in(event, seating)
    result, agreement = played.match.result, standing_agreement(played, seating)
    report = agreement.report if agreement else None
    scored = result if result and result.source != Source.VOID else report
    form = CorrectionForm(request.POST or None, seating, roster, scored)
    problem = ""
    if form.is_valid() and request.POST.get("step") != "edit":
        try:
            return _follow(request, actor, event, played, form)
        except Refusal as refusal:
            problem, played = refusal.message, find_played(event, match_id)
    history = played.match.results.select_related("decided_by").order_by("-revision")
    context = {
        "event": event,
        "played": played,
        "form": form,
        "problem": problem,
        "is_first_entry": played.match.is_over_the_board and not played.match.revision,
        "is_own_table": own_tables.is_own_table(actor, played),
        "back": _way_back(request, event),
        "agreement": agreement,
        "reporter": roster[report.entry_id] if report else None,
        "history": [card_of(played, roster, one) for one in history],
        "correction": event.decisions.in_force().filter(table_match=played).last(),
    }
    return render(request, "results/edit.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@for_referees
def restart(request: HttpRequest, actor: Player, event: Event, match_id: str) -> HttpResponse:
    played, reason, problem = find_played(event, match_id), request.POST.get("reason", ""), ""
    if request.method == "POST":
        try:
            restarts.restart_match(actor, event.pk, match_id, reason)
        except Refusal as refusal:
            problem = refusal.message
        else:
            messages.success(request, f"{played.table.title} starts again.")
            return redirect("event-control", event.pk)
    context = {
        "event": event,
        "card": card_of(played, lineups_in(event, Seating(played)), None),
        "reason": reason,
        "reason_length": audit.REASON_LENGTH,
        "problem": problem,
    }
    return render(request, "results/restart.html", context)


def _way_back(request: HttpRequest, event: Event) -> str:
    """A referee who came from the control room has calls to go back to."""
    route = "event-control" if request.GET.get("from") == "control" else "event-results"
    return reverse(route, args=[event.pk])


def _follow(
    request: HttpRequest, actor: Player, event: Event, played: TableMatch, form: CorrectionForm
) -> HttpResponse:
    if request.POST.get("step") == "save":
        outcome = over_the_board.enter_scores(actor, event.pk, played.match_id, form.sheet)
        got = zip(form.sides, in_words(played.match, outcome), strict=True)
        summary = ", ".join(f"{side.team.name} {words}" for side, words in got)
        messages.success(request, f"{played.title}: {summary}.")
        return redirect(_way_back(request, event))
    sheet = None if form.cleaned_data["is_void"] else form.sheet
    change = Correction(played.match_id, sheet, form.cleaned_data["revision"])
    back, done = _way_back(request, event), f"{played.title} has its new result."
    return confirm(request, actor, event, change, back=back, done=done, has_form=True)
