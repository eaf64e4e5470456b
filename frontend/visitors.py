"""The player behind a request."""

from django.http import HttpRequest

from frontend.crowds import count_guest
from tournaments.players.identity import find_player, start_guest
from tournaments.players.models import Player


def current_player(request: HttpRequest) -> Player | None:
    """The account's player, the session's guest, or None for someone who has not played yet."""
    return find_player(request.user, request.session)


def player_or_new_guest(request: HttpRequest, name: str | None = None) -> Player:
    if player := current_player(request):
        return player
    count_guest(request)
    return start_guest(request.session, name)
