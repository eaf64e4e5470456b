"""Where a personal link leads. Opening it uses nothing up, since mail scanners open links too."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from frontend.pages.accounts.shared_devices import forget_visitor, places_to_lose
from frontend.visitors import current_player
from games.refusal import Refusal
from tournaments.events.actions.entrants.claims import find_place, require_claimable, require_usable
from tournaments.events.actions.entrants.doubles import (
    looks_like_double,
    own_entry_beside,
    use_card,
)
from tournaments.events.entries.names import name_they_know
from tournaments.events.models import Claim, EntryPlayer, LeftOut
from tournaments.events.reads.lineups import entry_of
from tournaments.players.guests import is_made_up
from tournaments.players.identity import GUEST_KEY
from tournaments.players.lookalikes import same_name
from tournaments.players.models import Player

_STATUSES = {"no_such_claim": 404, "claim_used": 410}
_ONLY_ON_USING = ("both_played", "disqualified", "has_partner", "left_out", "same_entry")


def claim(request: HttpRequest, secret: str) -> HttpResponse:
    try:
        return _take(request, secret) if request.method == "POST" else _offer(request, secret)
    except Refusal as refusal:
        if request.method == "POST" and refusal.code not in _ONLY_ON_USING:
            # The page gives the reason or, after a double tap, finds that the place is theirs.
            return redirect("claim", secret)
        status = _STATUSES.get(refusal.code, 409)
        return render(request, "imports/dead_link.html", {"refusal": refusal}, status=status)


def _offer(request: HttpRequest, secret: str) -> HttpResponse:
    actor, (found, member) = current_player(request), find_place(secret)
    if actor == found.player and not (found.is_open and found.player.is_guest):
        return redirect(found.event)
    starts_anew = actor is not None and _is_someone_else(actor, found, member)
    own = own_entry_beside(actor, found)
    if own:  # Using the card as the same person needs no free place.
        require_usable(None if starts_anew else actor, found)
    else:
        require_claimable(None if starts_anew else actor, found)
    if actor is None:
        # Now rather than on claiming, whose answer and new cookie a second tap would discard.
        request.session.cycle_key()
    context = {"event": found.event, "name": member.name, "starts_anew": starts_anew, "own": own}
    if actor and starts_anew:
        context["places"] = places_to_lose(actor)
        # Two cards in one event are two people, as on a tablet that a class shares.
        context["has_card"] = found.event.claims.filter(player=actor).exists()
    return render(request, "imports/claim.html", context)


def _take(request: HttpRequest, secret: str) -> HttpResponse:
    actor, (found, member) = current_player(request), find_place(secret)
    choice = request.POST.get("as")
    starts_anew = actor is not None and (
        choice == "new"
        or (choice not in ("same", "double") and _is_someone_else(actor, found, member))
    )
    holder = use_card(None if starts_anew else actor, secret, is_same_person=choice == "double")
    if starts_anew:
        forget_visitor(request)  # Only now, so that a link that is refused signs nobody out.
    if actor is None or starts_anew:
        request.session[GUEST_KEY] = holder.pk
    entry = entry_of(holder, found.event)
    # The event's page says where on the waitlist they are.
    have = "Your card is accepted." if entry and entry.is_waiting else "The place is yours."
    messages.success(request, f"{have} You play as {member.name}.")
    return redirect(found.event)


def _is_someone_else(actor: Player, claim: Claim, member: EntryPlayer | LeftOut) -> bool:
    """Whether the browser seems to be another person's. An account's name is no sign of that."""
    if actor == claim.player:
        return False
    if own := own_entry_beside(actor, claim):
        return not looks_like_double(own, member)
    name = name_they_know(actor)
    return actor.is_guest and not is_made_up(name) and not same_name(name, member.name)
