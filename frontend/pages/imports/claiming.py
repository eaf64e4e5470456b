"""Where a personal link leads. Opening it uses nothing up, since mail scanners open links too."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from frontend.visitors import current_player
from games.refusal import Refusal
from tournaments.events.entrants.claims import claim_place, find_place, require_claimable
from tournaments.players.identity import GUEST_KEY

_STATUSES = {"no_such_claim": 404, "claim_used": 410}


@never_cache
def claim(request: HttpRequest, secret: str) -> HttpResponse:
    try:
        return _take(request, secret) if request.method == "POST" else _offer(request, secret)
    except Refusal as refusal:
        if request.method == "POST":
            # The page gives the reason or, after a double tap, finds that the place is theirs.
            return redirect("claim", secret)
        status = _STATUSES.get(refusal.code, 409)
        return render(request, "imports/dead_link.html", {"refusal": refusal}, status=status)


def _offer(request: HttpRequest, secret: str) -> HttpResponse:
    actor, (found, member) = current_player(request), find_place(secret)
    if actor == found.player and not (found.is_open and found.player.is_guest):
        return redirect(found.event)
    require_claimable(actor, found)
    if actor is None:
        # Now rather than on claiming, whose answer and new cookie a second tap would discard.
        request.session.cycle_key()
    return render(request, "imports/claim.html", {"event": found.event, "name": member.name})


def _take(request: HttpRequest, secret: str) -> HttpResponse:
    actor = current_player(request)
    holder = claim_place(actor, secret)
    if actor is None:
        request.session[GUEST_KEY] = holder.pk
    found, member = find_place(secret)
    messages.success(request, f"The place is yours. You play as {member.name}.")
    return redirect(found.event)
