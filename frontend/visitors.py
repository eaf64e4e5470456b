"""The player behind a request."""

from django.http import HttpRequest

from frontend.crowds import count_guest
from games.refusal import Refusal
from tournaments.players.identity import GUEST_KEY, find_player, start_guest
from tournaments.players.models import Player


def current_player(request: HttpRequest) -> Player | None:
    """The account's player, the session's guest, or None for someone who has not played yet."""
    return find_player(request.user, request.session)


def banned_guest(request: HttpRequest) -> Player | None:
    """The guest whom this browser would be, but for a ban or a suspension."""
    if request.user.is_authenticated or GUEST_KEY not in request.session:
        return None
    banned = Player.objects.filter(user=None, deleted_at=None, banned_at__isnull=False)
    return banned.filter(pk=request.session[GUEST_KEY]).first()


def player_or_new_guest(request: HttpRequest, name: str | None = None) -> Player:
    if player := current_player(request):
        return player
    if banned_guest(request):
        raise Refusal("banned", "A moderator has stopped the guest in this browser from playing.")
    count_guest(request)
    return start_guest(request.session, name)
