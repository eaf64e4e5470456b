"""The moderators' lists, and a match as they see it."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from frontend.pages.fair_play.access import for_moderators
from frontend.pages.paging import page_of
from frontend.pages.play.matches import find_match, table_context
from tournaments.fair_play import bans, moderators, reaction_times, reports, takedowns
from tournaments.fair_play.publications import with_publications
from tournaments.matches.models import Match
from tournaments.matches.referee.entries import EntryKind
from tournaments.players.models import Player


@require_safe
@for_moderators
def queue(request: HttpRequest, actor: Player) -> HttpResponse:
    page = page_of(request, reports.open_reports(actor))
    needs_another = reports.has_stranded_reports()
    context = {"page": page, "rows": with_publications(page), "needs_another": needs_another}
    return render(request, "fair_play/queue.html", context)


@require_safe
@for_moderators
def banned(request: HttpRequest, actor: Player) -> HttpResponse:
    return render(request, "fair_play/bans.html", {"page": page_of(request, bans.bans_for(actor))})


@require_safe
@for_moderators
def taken_down(request: HttpRequest, actor: Player) -> HttpResponse:
    page = page_of(request, takedowns.standing_takedowns(actor))
    context = {"page": page, "rows": with_publications(page)}
    return render(request, "fair_play/takedowns.html", context)


@require_safe
@for_moderators
def log(request: HttpRequest, actor: Player) -> HttpResponse:
    page = page_of(request, moderators.read_log(actor))
    return render(request, "fair_play/log.html", {"page": page, "rows": with_publications(page)})


@require_safe
@for_moderators
def replay(request: HttpRequest, actor: Player, match_id: str) -> HttpResponse:
    """Until there is something to replay, it only leads to those at the table."""
    match = find_match(match_id)
    moderators.require_impartial(actor, match)
    if match.is_live or not match.log.filter(kind=EntryKind.STARTED).exists():
        return render(request, "fair_play/table.html", {"match": match})
    context = table_context(request, match) | timings(match)
    return render(request, "fair_play/replay.html", context)


def timings(match: Match) -> dict[str, Any]:
    reactions = reaction_times.read_reactions(match.pk)
    seats = {seat.number: seat for seat in match.seats.all()}
    return {
        "reactions": [(seats[one.seat], one) for one in reactions],
        "summaries": [
            (seat, reaction_times.summarize(reactions, number)) for number, seat in seats.items()
        ],
        "limits": reaction_times,
    }
