"""Changing who a browser is. Every page links here, through `parts/whose_browser.html`."""

from urllib.parse import urlsplit

from allauth.account.utils import get_next_redirect_url
from django.contrib import messages
from django.contrib.auth import logout
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import resolve, reverse
from django.views.decorators.http import require_http_methods

from frontend.held_codes import held_codes, hold_code
from frontend.pages.events.access import find_event
from frontend.pages.ranked.circuits.public import find_circuit
from frontend.route_access import require_in_sight
from frontend.visitors import banned_guest, current_player
from tournaments.events.actions.entrants.guest_places import bring_places, places_of, reopen_links
from tournaments.events.models import Event
from tournaments.matches.guest_seats import bring_seats
from tournaments.players.identity import GUEST_KEY, player_of_user, session_guest
from tournaments.players.known_browsers import remember_browser
from tournaments.players.models import Player, User
from tournaments.players.tokens import recheck_sockets
from tournaments.ranked.queue.tickets import leave_queues
from tournaments.visibility import players_shown_to


@require_http_methods(["GET", "HEAD", "POST"])
def sign_out(request: HttpRequest) -> HttpResponse:
    """For a guest or an account. It asks first, and then goes back to the page in `next`."""
    player, account, page = current_player(request), request.user, get_next_redirect_url(request)
    if request.method != "POST" and player:
        context = {"next": page, "places": places_to_lose(player)}
        return render(request, "account/logout.html", context)
    if player or (request.method == "POST" and banned_guest(request)):
        invited_to = Event.objects.filter(join_code__in=held_codes(request))
        being_read = [one for one in invited_to if (page or "").startswith(one.get_absolute_url())]
        forget_visitor(request)
        for event in being_read:
            hold_code(request, event)  # Or the page that they were on would now be closed to them.
        messages.success(request, "Signed out. This device is ready for the next person.")
    response = redirect(page if page and _is_still_open(request, page) else reverse("home"))
    if isinstance(account, User):
        remember_browser(request, response, account)
    return response


def _is_still_open(request: HttpRequest, page: str) -> bool:
    """Not if only the last person could see it, such as an event that their card opened."""
    try:
        route = resolve(urlsplit(page).path).kwargs
        require_in_sight(request, route, lambda: None)
        if "event_id" in route:
            find_event(request, route["event_id"])
        elif "circuit_id" in route:
            find_circuit(request, route["circuit_id"])
        elif "player_id" in route:
            get_object_or_404(players_shown_to(None), pk=route["player_id"])
    except Http404:
        return False
    return True


def places_to_lose(player: Player) -> list[tuple[Event, bool]]:
    """A guest's events, each with whether a personal link would let them back in."""
    if not player.is_guest:
        return []
    linked = set(player.claims.values_list("event", flat=True))
    published = places_of(player).exclude(event__status=Event.Status.DRAFT)
    return [(place.event, place.event_id in linked) for place in published]


def forget_visitor(request: HttpRequest) -> None:
    """The session, its sockets and the forms in its other tabs all stop working."""
    if player := current_player(request):
        if player.is_guest:
            reopen_links(player)
        else:
            leave_queues(player)
    logout(request)
    recheck_sockets()


def leave_guest_behind(request: HttpRequest, account: User, *, is_same_person: bool) -> None:
    """Just before the browser signs in to an account, while it may still be a guest."""
    guests = session_guest(request.session).filter(banned_at=None)
    request.session.pop(GUEST_KEY, None)
    if (guest := guests.first()) is None:
        return
    if is_same_person:
        player = player_of_user(account)
        for outcome in bring_places(guest, player):
            if outcome.problem:
                messages.error(request, f"{outcome.event.name}: {outcome.problem}")
            else:
                messages.success(request, f"Your place in {outcome.event.name} came with you.")
        bring_seats(guest, player)
        guests.update(signed_in_as=player)
    reopen_links(guest)
