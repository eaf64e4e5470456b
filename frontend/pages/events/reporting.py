"""The page of a match played over the board, on which its players report and confirm the scores."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from frontend.pages.events.access import find_event
from frontend.pages.events.public import entrant
from frontend.pages.organize.results.cards import card_of
from frontend.pages.organize.results.score_form import ScoreForm
from frontend.route_access import find_played
from frontend.visitors import current_player
from games.refusal import Refusal
from tournaments.events.actions import over_the_board
from tournaments.events.reads.agreement import agreement_on, standing_agreement
from tournaments.events.reads.seating import Seating
from tournaments.events.reads.sitters import lineups_in
from tournaments.events.rights import may_referee
from tournaments.notices.outbox import mark_seen


@require_http_methods(["GET", "HEAD", "POST"])
def report(request: HttpRequest, event_id: str, match_id: str) -> HttpResponse:
    event, me = find_event(request, event_id), current_player(request)
    played = find_played(event, match_id)
    if not played.match.is_over_the_board:
        return redirect(played.match)
    seating = Seating(played)
    roster, result = lineups_in(event, seating), played.match.result
    agreement = standing_agreement(played, seating)
    reported = agreement.report if agreement else None
    form, problem = ScoreForm(request.POST or None, seating, roster, reported), ""
    if form.is_valid():
        try:
            sent = over_the_board.report_scores(
                me or entrant(request), event.pk, match_id, form.sheet
            )
        except Refusal as refusal:
            problem = refusal.message
        else:
            # A page with scripts takes this answer in, which saves a hall a second request each.
            reported, agreement = sent, agreement_on(seating, sent)
            if agreement.is_complete or "HX-Request" not in request.headers:
                return redirect("result-report", event.pk, match_id)
            form = ScoreForm(None, seating, roster, reported)
    mine = next((team for team in roster.values() if me in team.players), None)
    is_asked = agreement is not None and agreement.asks(me)
    if me and mine and (is_asked or not agreement):  # A report has withdrawn all other notices.
        mark_seen([me], path=played.match.get_absolute_url())
    context = {
        "event": event,
        "card": card_of(played, roster, result or reported),
        "report": reported,
        "reporter": roster[reported.entry_id] if reported else None,
        "agreement": agreement,
        "is_asked": is_asked,
        "is_disputer": agreement is not None and agreement.member(me) in agreement.disputers,
        "mine": mine,
        "is_seated": me and mine and not seating.has_left(me),
        "form": form,
        "problem": problem,
        "is_referee": may_referee(me, event),
    }
    return render(request, "results/report.html", context)


@require_POST
def confirm(request: HttpRequest, event_id: str, match_id: str) -> HttpResponse:
    event = find_event(request, event_id)
    if not over_the_board.confirm_report(entrant(request), event.pk, match_id, _report_id(request)):
        messages.success(request, "Thank you. You have confirmed the scores.")
        return redirect("result-report", event.pk, match_id)
    messages.success(request, "Thank you. The result is in.")
    return redirect(event)


@require_POST
def dispute(request: HttpRequest, event_id: str, match_id: str) -> HttpResponse:
    event = find_event(request, event_id)
    over_the_board.dispute_report(entrant(request), event.pk, match_id, _report_id(request))
    return redirect("result-report", event.pk, match_id)


def _report_id(request: HttpRequest) -> int:
    """What is no number names no report, and is refused as a stale one."""
    try:
        return int(request.POST.get("report", ""))
    except ValueError:
        return 0
