"""The player behind a request."""

from django.http import HttpRequest

from frontend.throttling import count_guest
from games.refusal import Refusal
from tournaments.players.identity import GUEST_KEY, find_player, session_guest, start_guest
from tournaments.players.models import Player


def current_player(request: HttpRequest) -> Player | None:
    """The account's player, the session's guest, or None for someone who has not played yet.

    A request that only reads looks them up once.
    """
    known = vars(request).setdefault("_players", {}) if request.method == "GET" else {}
    if (who := (request.user.pk, request.session.get(GUEST_KEY))) not in known:
        known[who] = find_player(request.user, request.session)
    return known[who]


def banned_guest(request: HttpRequest) -> Player | None:
    """The guest whom this browser would be, but for a ban or a suspension."""
    if request.user.is_authenticated or GUEST_KEY not in request.session:
        return None
    return session_guest(request.session).exclude(banned_at=None).first()


def player_or_new_guest(request: HttpRequest, name: str | None = None) -> Player:
    if player := current_player(request):
        return player
    if banned_guest(request):
        raise Refusal("banned", "A moderator has stopped the guest in this browser from playing.")
    count_guest(request)
    return start_guest(request.session, name)
