"""Keeps a player off the whole site. An organization's own bans are in `events.bans`."""

from collections.abc import Callable, Iterable

from django.db import transaction
from django.db.models import QuerySet

from games.refusal import Refusal
from tournaments import clock
from tournaments.fair_play import moderators, reports
from tournaments.fair_play.models import Decision, Expulsion
from tournaments.nudges import nudge
from tournaments.players.accounts import delete_sessions
from tournaments.players.models import Player
from tournaments.players.tokens import recheck_sockets

EXPEL_TASK = "events.settle_expulsion"
OWNER_BANNED = "Its owner is banned."


@transaction.atomic
def ban_from_site(actor: Player, player_id: int, reason: str) -> None:
    """Their sessions, tokens and bots stop at once, and every open report about them is upheld."""
    player = _lock(actor, player_id)
    if player.is_house_bot or player.deleted_at:
        raise Refusal("not_a_person", "A house bot or a deleted account cannot be banned.")
    if player.banned_at:
        raise Refusal("already_banned", f"{player} is banned already.")
    if moderators.may_moderate(player):
        raise Refusal("is_staff", f"{player} is a moderator. Have that right taken away first.")
    player.banned_at, player.ban_reason = clock.now(), moderators.require_reason(reason)
    player.save(update_fields=["banned_at", "ban_reason"])
    moderators.record(actor, Decision.Action.BAN, player, player.ban_reason)
    reporters = reports.uphold(player.reports_against.all())
    reports.tell(reporters, "A player whom you reported has been banned. Thank you.")
    expel(player)
    for bot in player.bots.filter(banned_at=None, deleted_at=None).order_by("pk"):
        bot.banned_at, bot.ban_reason = player.banned_at, OWNER_BANNED
        bot.save(update_fields=["banned_at", "ban_reason"])
        expel(bot)


@transaction.atomic
def lift_ban(actor: Player, player_id: int, reason: str) -> None:
    """They can sign in again. They are put back into nothing, and voided matches stay void."""
    player = _lock(actor, player_id)
    if not player.banned_at:
        raise Refusal("not_banned", f"{player} is not banned.")
    if player.owner and player.owner.banned_at:
        raise Refusal("owner_banned", f"Lift the ban on its owner, {player.owner}, first.")
    player.bots.filter(ban_reason=OWNER_BANNED).update(banned_at=None, ban_reason="")
    moderators.record(actor, Decision.Action.UNBAN, player, moderators.require_reason(reason))
    player.banned_at, player.ban_reason = None, ""
    player.save(update_fields=["banned_at", "ban_reason"])
    reports.tell([player.pk], "Your ban is lifted. You can play again.", "/", by_mail=True)


def banned_players() -> QuerySet[Player]:
    return Player.objects.filter(banned_at__isnull=False, deleted_at=None).order_by("-banned_at")


def expel(player: Player) -> None:
    recheck_sockets()
    nudge(EXPEL_TASK, Expulsion.objects.create(player=player, due_at=clock.now()).pk)


def settle_expulsion(expulsion_id: int, listeners: Iterable[Callable[[Player], None]]) -> None:
    """Each listener takes the player out of what its layer has on, and must be safe to repeat."""
    expulsion = Expulsion.objects.select_related("player").filter(pk=expulsion_id).first()
    if expulsion is None:
        return
    if (player := expulsion.player).banned_at:
        for listener in listeners:
            listener(player)
        if player.user_id:
            delete_sessions(player.user_id)
    expulsion.delete()


def _lock(actor: Player, player_id: int) -> Player:
    moderators.require_moderator(actor)
    if player := Player.objects.select_for_update(no_key=True).filter(pk=player_id).first():
        return player
    raise Refusal("no_such_player", "There is no such player.")
