"""The moderators' pages."""

from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from frontend.pages.matches import find_match, table_context
from frontend.pages.players import history_line
from frontend.refusals import View
from frontend.visitors import current_player
from games.refusal import Refusal
from tournaments.fair_play import bans, moderators, reaction_times, reports, voiding
from tournaments.fair_play.models import Report
from tournaments.matches.models import Match
from tournaments.matches.referee.entries import EntryKind
from tournaments.players.models import Player

PAGE_SIZE = 30
RECENT = 10

reads_or_posts = require_http_methods(["GET", "HEAD", "POST"])


def for_moderators(view: View) -> View:
    """Calls `view(request, actor, ...)`."""

    @never_cache
    @login_required
    @wraps(view)
    def wrapper(request: HttpRequest, **arguments: Any) -> HttpResponse:
        actor = current_player(request)
        if actor is None or not moderators.may_moderate(actor):
            raise PermissionDenied
        return view(request, actor, **arguments)

    return wrapper


@require_safe
@for_moderators
def queue(request: HttpRequest, actor: Player) -> HttpResponse:
    waiting = reports.open_reports().exclude(accused=actor)
    page = Paginator(waiting, PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"page": page, "banned": bans.banned_players()[:RECENT]}
    return render(request, "fair_play/queue.html", context)


@require_safe
@for_moderators
def log(request: HttpRequest, actor: Player) -> HttpResponse:
    page = Paginator(moderators.read_log(), PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "fair_play/log.html", {"page": page})


@reads_or_posts
@for_moderators
def report(request: HttpRequest, actor: Player, report_id: int) -> HttpResponse:
    """Not even a moderator learns who reported them."""
    found = get_object_or_404(Report.objects.exclude(accused=actor), pk=report_id)
    return _case(request, actor, found.accused, found)


@reads_or_posts
@for_moderators
def player(request: HttpRequest, actor: Player, player_id: int) -> HttpResponse:
    others = Player.objects.exclude(pk=actor.pk)
    return _case(request, actor, get_object_or_404(others, pk=player_id), None)


@require_safe
@for_moderators
def replay(request: HttpRequest, actor: Player, match_id: str) -> HttpResponse:
    match = find_match(match_id)
    if match.is_live or not match.log.filter(kind=EntryKind.STARTED).exists():
        return redirect(match)
    context = table_context(request, match) | _timings(match)
    return render(request, "fair_play/replay.html", context)


def _case(
    request: HttpRequest, actor: Player, accused: Player, report: Report | None
) -> HttpResponse:
    context: dict[str, Any] = {"accused": accused, "report": report}
    if request.method == "POST":
        try:
            messages.success(request, _decide(request, actor, accused, report))
        except Refusal as refusal:
            context |= {"refusal": refusal, "ticked": request.POST.getlist("match_ids")}
        else:
            is_dismissed = request.POST["action"] == "dismiss"
            return redirect("moderation" if is_dismissed else request.get_full_path())
    page = Paginator(voiding.rated_matches(accused), PAGE_SIZE).get_page(request.GET.get("page"))
    context |= {
        "page": page,
        "history": [history_line(match, accused) for match in page],
        "against": accused.reports_against.select_related("reporter").order_by("-pk")[:RECENT],
        "decisions": moderators.read_log().filter(player=accused)[:RECENT],
    }
    if report:
        context |= _timings(find_match(report.match_id))
    return render(request, "fair_play/case.html", context)


def _decide(request: HttpRequest, actor: Player, accused: Player, report: Report | None) -> str:
    reason = request.POST.get("reason", "")
    match request.POST.get("action"):
        case "dismiss" if report:
            reports.dismiss_report(actor, report.pk, reason)
            return "The report is dismissed."
        case "ban":
            bans.ban_from_site(actor, accused.pk, reason)
            return f"{accused} is banned. Their results stand unless you void them."
        case "unban":
            bans.lift_ban(actor, accused.pk, reason)
            return f"{accused} can sign in again."
        case "void":
            voiding.void_matches(actor, accused.pk, request.POST.getlist("match_ids"), reason)
            return "Voided. The players are told, and their ratings are being worked out again."
    raise Refusal("bad_action", "Choose what to do with one of the buttons.")


def _timings(match: Match) -> dict[str, Any]:
    reactions = reaction_times.read_reactions(match.pk)
    seats = {seat.number: seat for seat in match.seats.all()}
    return {
        "reactions": [(seats[one.seat], one) for one in reactions],
        "summaries": [
            (seat, reaction_times.summarize(reactions, number)) for number, seat in seats.items()
        ],
        "limits": reaction_times,
    }
