"""The queue's buttons. Ranked play is for people with an account."""

from contextlib import suppress
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from frontend.pages.ranked.queue.dock import render_dock
from frontend.pages.ranked.queue.hub import render_hub
from frontend.refusals import View
from frontend.visitors import current_player
from games.refusal import Refusal
from tournaments.players.models import Player
from tournaments.ranked.queue import ready_checks, tickets
from tournaments.ranked.queue.catalogue import get_queue


def button(view: View) -> View:
    """Calls `view(request, player, ...)`. A button's address is no page to come back to."""

    @require_POST
    @wraps(view)
    def wrapper(request: HttpRequest, **arguments: Any) -> HttpResponse:
        if not request.user.is_authenticated:
            return redirect_to_login(reverse("ranked"))
        return view(request, current_player(request), **arguments)

    return wrapper


@button
def join(request: HttpRequest, player: Player) -> HttpResponse:
    keys, partner = request.POST.getlist("queue"), request.POST.get("partner", "")
    try:
        tickets.join_queues(player, keys, partner)
    except Refusal as refusal:
        return render_hub(request, problem=refusal.message, partner=partner.replace("\0", ""))
    return redirect(f"{reverse('ranked')}#{get_queue(keys[0]).game.key}")


@button
def leave(request: HttpRequest, player: Player) -> HttpResponse:
    """From the dock it stays on the page, which may hold a match against bots."""
    tickets.leave_queues(player, request.POST.getlist("queue") or None)
    return render_dock(request) if "HX-Request" in request.headers else redirect("ranked")


@button
def again(request: HttpRequest, player: Player, match_id: str) -> HttpResponse:
    tickets.queue_again(player, match_id)
    return redirect("ranked")


@button
def answer(request: HttpRequest, player: Player, player_id: int) -> HttpResponse:
    accepts = request.POST.get("answer") == "accept"
    (tickets.accept_invitation if accepts else tickets.decline_invitation)(player, player_id)
    return redirect("ranked")


@button
def confirm(request: HttpRequest, player: Player, check_id: int) -> HttpResponse:
    with suppress(Refusal):  # The check is over. A notice has said why, and the dock shows what is.
        ready_checks.confirm(player, check_id)
    return render_dock(request)
