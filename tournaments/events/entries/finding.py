"""Finds the account that an organizer means."""

from games.refusal import Refusal
from tournaments.events.models import Event
from tournaments.events.reads.bans import require_not_banned
from tournaments.players.finding import account_named
from tournaments.players.models import Player
from tournaments.players.names import clean_name


def names_an_account(who: str) -> bool:
    return who.strip().startswith("@")


def find_account(event: Event, who: str) -> Player:
    username = clean_name(who).removeprefix("@")
    bots = Player.objects.filter(owner__isnull=False, deleted_at=None)
    player = account_named(username) or bots.filter(name__iexact=username).first()
    if player is None:
        advice = "Check the spelling, or leave out the @ to add a guest."
        raise Refusal(
            "unknown_account",
            f"Nobody has the username {username}, or an account by that name. {advice}",
        )
    require_not_banned(event, [player])
    return player
