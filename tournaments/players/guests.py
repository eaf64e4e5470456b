"""Players without an account."""

import secrets

from tournaments.players.chosen_names import choose_name
from tournaments.players.models import Player

_MOODS = ("Breezy", "Bright", "Busy", "Dapper", "Gentle", "Jolly", "Nimble", "Plucky", "Sunny")
_VISITORS = ("Beetle", "Cricket", "Finch", "Firefly", "Ladybird", "Moth", "Robin", "Swift", "Wren")


def made_up_name() -> str:
    return f"{secrets.choice(_MOODS)} {secrets.choice(_VISITORS)}"


def is_nameless(player: Player | None) -> bool:
    """Whether a visitor has yet to choose a name."""
    return player is None or (player.is_guest and is_made_up(player.name))


def is_made_up(name: str) -> bool:
    """Whether `made_up_name` could have given this name."""
    mood, _, visitor = name.partition(" ")
    return mood in _MOODS and visitor in _VISITORS


def create_guest(name: str | None = None) -> Player:
    """Without a name, the guest is given one, so that nothing stands before the first match."""
    return Player.objects.create(name=made_up_name() if name is None else choose_name(name))
