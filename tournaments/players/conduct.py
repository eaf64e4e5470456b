"""Whether a player is allowed on the site."""

from games.refusal import Refusal
from tournaments.players.models import Player


def require_good_standing(*players: Player) -> None:
    """Reads the rows afresh, because a ban may be newer than the request."""
    given = Player.objects.filter(pk__in=[player.pk for player in players])
    if banned := given.filter(banned_at__isnull=False).first():
        raise Refusal("banned", f"{banned.name} is banned from this site, and cannot take part.")


def require_person(player: Player, what: str) -> None:
    if player.is_bot_account:
        raise Refusal("people_only", f"{what} for people. A bot plays in events that admit it.")


def lock_account(actor: Player) -> None:
    """Makes changes to one account's tokens and bots take turns with its ban and its deletion."""
    accounts = Player.objects.select_for_update(no_key=True).exclude(user=None)
    if not accounts.filter(pk=actor.pk, deleted_at=None).first():
        raise Refusal("account_needed", "Sign up first: this is for people with an account.")
    require_good_standing(actor)
