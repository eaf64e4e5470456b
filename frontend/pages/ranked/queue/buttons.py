"""The queue's buttons that lead back to the ranked page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from frontend.pages.ranked.queue.access import for_accounts
from frontend.pages.ranked.queue.dock import render_dock
from tournaments.players.models import Player
from tournaments.ranked.queue import tickets


@require_POST
@for_accounts
def leave(request: HttpRequest, player: Player) -> HttpResponse:
    """From the dock it stays on the page, which may hold a match against bots."""
    tickets.leave_queues(player, request.POST.getlist("queue") or None)
    return render_dock(request) if "HX-Request" in request.headers else redirect("ranked")


@require_POST
@for_accounts
def again(request: HttpRequest, player: Player, match_id: str) -> HttpResponse:
    tickets.queue_again(player, match_id)
    return redirect("ranked")


@require_POST
@for_accounts
def answer(request: HttpRequest, player: Player, player_id: int) -> HttpResponse:
    accepts = request.POST.get("answer") == "accept"
    (tickets.accept_invitation if accepts else tickets.decline_invitation)(player, player_id)
    return redirect("ranked")
