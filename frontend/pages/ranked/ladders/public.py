"""What anyone sees of ladders, and a player's own buttons."""

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from frontend.pages.paging import page_of
from frontend.pages.ranked.ladders.access import find_ladder, for_accounts
from frontend.pages.ranked.ladders.forms import VacationForm
from frontend.refusals import refusals_in
from frontend.visitors import current_player
from tournaments.organizations.roles import organizations_run_by
from tournaments.players.models import Player
from tournaments.ranked.ladders import invitations, joining, listings, vacations
from tournaments.ranked.ladders.board import rows_of
from tournaments.ranked.ladders.changes import own_rung
from tournaments.ranked.ladders.eligibility import Situation
from tournaments.ranked.ladders.organizing import may_organize
from tournaments.ranked.models import Challenge, Ladder

LATEST = 5


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    me = current_player(request)
    context = {
        "page": page_of(request, listings.ladders(me)),
        "organizations": organizations_run_by(me) if me else [],
    }
    return render(request, "challenges/index.html", context)


@require_safe
def ladder_page(request: HttpRequest, ladder_id: str) -> HttpResponse:
    ladder, me = find_ladder(ladder_id), current_player(request)
    situation = Situation(ladder)
    rows = rows_of(situation, me)
    context = {
        "ladder": ladder,
        "rows": rows,
        "mine": next((row for row in rows if row.is_mine), None),
        "invitation": invitations.invitation_for(me, ladder),
        "my_challenges": [one for one in situation.open if me in one.players],
        "other_challenges": [one for one in situation.open if me not in one.players],
        "latest": _ended(ladder)[:LATEST],
        "is_organizer": may_organize(me, ladder),
    }
    return render(request, "challenges/ladder.html", context)


@require_safe
def history(request: HttpRequest, ladder_id: str) -> HttpResponse:
    ladder, shows_results = find_ladder(ladder_id), "results" in request.GET
    moves = ladder.moves.select_related("player", "challenge__defender").order_by("-pk")
    page = page_of(request, _ended(ladder) if shows_results else moves)
    context = {"ladder": ladder, "page": page, "shows_results": shows_results}
    return render(request, "challenges/history.html", context)


@require_POST
@for_accounts
def join(request: HttpRequest, actor: Player, ladder: Ladder) -> HttpResponse:
    joining.join_ladder(actor, ladder.pk, request.POST.get("time_zone", ""))
    return redirect(ladder)


@require_POST
@for_accounts
def decline(request: HttpRequest, actor: Player, ladder: Ladder) -> HttpResponse:
    get_object_or_404(ladder.invitations, player=actor)
    invitations.decline_invitation(actor, ladder.pk)
    messages.success(request, "You have declined the invitation.")
    return redirect(ladder)


@for_accounts
def leave(request: HttpRequest, actor: Player, ladder: Ladder) -> HttpResponse:
    if request.method != "POST":
        context = {"ladder": ladder, "rung": own_rung(actor, ladder)}
        return render(request, "challenges/leave.html", context)
    joining.leave_ladder(actor, ladder.pk)
    messages.success(request, "You have left the ladder.")
    return redirect(ladder)


@for_accounts
def vacation(request: HttpRequest, actor: Player, ladder: Ladder) -> HttpResponse:
    own_rung(actor, ladder)
    form = VacationForm(request.POST or None)
    if form.is_valid():
        with refusals_in(form):
            vacations.start_vacation(actor, ladder.pk, form.cleaned_data["days"])
            return redirect(ladder)
    context = {"ladder": ladder, "form": form, "days_left": vacations.days_left(actor, ladder)}
    return render(request, "challenges/vacation.html", context)


@require_POST
@for_accounts
def come_back(request: HttpRequest, actor: Player, ladder: Ladder) -> HttpResponse:
    vacations.end_vacation(actor, ladder.pk)
    return redirect(ladder)


def _ended(ladder: Ladder) -> QuerySet[Challenge]:
    ended = ladder.challenges.exclude(ended_at=None).order_by("-ended_at", "-pk")
    return ended.select_related("challenger", "defender", "winner")
