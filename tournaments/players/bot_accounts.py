"""Players that someone's own program plays. Each has one token, and no other way to sign in."""

from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import Max, QuerySet

from games.refusal import Refusal
from tournaments.players.accounts import delete_player
from tournaments.players.conduct import lock_account, require_good_standing
from tournaments.players.guests import is_another_accounts
from tournaments.players.house_bots import is_house_name
from tournaments.players.models import Player
from tournaments.players.names import clean_name
from tournaments.players.tokens import issue_token, withdraw_tokens

_TAKEN = "An account or a bot goes by that name. Choose another."


def bots_of(owner: Player) -> QuerySet[Player]:
    """Those that are not retired, each with the `last_used_at` of its token."""
    bots = owner.bots.filter(deleted_at=None).order_by("pk")
    return bots.annotate(last_used_at=Max("tokens__last_used_at"))


def owned_bot(actor: Player, bot_id: int) -> Player:
    if bot := actor.bots.filter(pk=bot_id, deleted_at=None).first():
        return bot
    raise Refusal("no_such_bot", "You have no such bot. It may be retired.")


@transaction.atomic
def create_bot(actor: Player, name: str) -> tuple[Player, str]:
    """The bot, and the secret of its token."""
    lock_account(actor)
    bot = Player(name=clean_name(name), owner=actor)
    if is_another_accounts(bot.name, bot) or is_house_name(bot.name):
        raise Refusal("bad_name", _TAKEN)
    if actor.bots.filter(deleted_at=None).count() >= (most := settings.LIMITS.bots_an_account):
        raise Refusal("too_many_bots", f"You can have {most} bots. Retire one first.")
    try:
        bot.save()
    except IntegrityError:
        raise Refusal("bad_name", _TAKEN) from None
    return bot, issue_token(bot)


@transaction.atomic
def reissue_bot_token(actor: Player, bot_id: int) -> str:
    """The old token stops at once."""
    lock_account(actor)
    bot = owned_bot(actor, bot_id)
    require_good_standing(bot)
    withdraw_tokens(bot.tokens.all())
    return issue_token(bot)


@transaction.atomic
def retire_bot(actor: Player, bot_id: int) -> None:
    """As when a person leaves: its matches stay, and its name is free again."""
    lock_account(actor)
    delete_player(owned_bot(actor, bot_id))
