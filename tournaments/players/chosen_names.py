"""The names that guests, accounts and bots go by on the whole site, and usernames.

Two guests can share a name, and a guest is marked as one. An account or a bot cannot pass for
another on a leaderboard.
"""

from games.refusal import Refusal
from tournaments.core.sql import fetch
from tournaments.players.barred_names import require_not_barred
from tournaments.players.house_bots import is_house_name
from tournaments.players.lookalikes import key_numbers, same_name
from tournaments.players.models import Player, User
from tournaments.players.names import clean_name


def choose_name(given: str) -> str:
    """Every such name comes through here."""
    name = clean_name(given)
    if is_house_name(name):
        message = f"A computer player here is called {name}. Add an initial, or choose another."
        raise Refusal("bad_name", message)
    require_not_barred(name)
    return name


def require_unused(name: str, besides: Player | None = None) -> None:
    """Inside a transaction, nobody else can take the name until that ends."""
    numbers = key_numbers(name)
    fetch("SELECT pg_advisory_xact_lock(key) FROM unnest(%s::bigint[]) key", [numbers])
    others = Player.objects.filter(name_keys__overlap=numbers, deleted_at=None)
    for other in others.select_related("user"):
        if other == besides:
            continue
        if other.user and same_name(name, other.user.username):
            raise Refusal("bad_name", _taken("Another account"))
        if same_name(name, other.own_name):
            raise Refusal("bad_name", _taken("Another account" if other.user else "A bot"))
    # One that a command has just made has no player yet.
    if User.objects.filter(username__iexact=name, player=None).exists():
        raise Refusal("bad_name", _taken("Another account"))


def is_free_for_account(name: str, player: Player) -> bool:
    try:
        require_unused(choose_name(name), besides=player)
    except Refusal:
        return False
    return True


def _taken(who: str) -> str:
    return f"{who} goes by that name, or one that looks the same, so it is taken. Choose another."
