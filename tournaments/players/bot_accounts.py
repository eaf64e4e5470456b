"""Players that someone's own program plays. Each has one token, and no other way to sign in."""

from django.conf import settings
from django.db import transaction
from django.db.models import Max, QuerySet

from games.refusal import Refusal
from tournaments.players.accounts import delete_player
from tournaments.players.chosen_names import choose_name, require_unused
from tournaments.players.conduct import lock_account, require_good_standing
from tournaments.players.models import Player
from tournaments.players.tokens import issue_token, withdraw_tokens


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
    bot = Player(name=choose_name(name), owner=actor)
    require_unused(bot.name)
    if actor.bots.filter(deleted_at=None).count() >= (most := settings.LIMITS.bots_an_account):
        raise Refusal("too_many_bots", f"You can have {most} bots. Retire one first.")
    bot.save()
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
