"""Keeps a player off the whole site, for good or for a while.

A suspension is a ban with an end. An organization's own bans are in `events.organizations.bans`.
"""

from collections.abc import Callable, Iterable
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q, QuerySet

from games.refusal import Refusal
from tournaments.core import clock
from tournaments.core.nudges import nudge
from tournaments.fair_play import moderators, names, news, reports, takedowns
from tournaments.fair_play.models import Decision, Expulsion
from tournaments.fair_play.own_cases import OwnCases
from tournaments.messages import Message, Moment, Person, Wording
from tournaments.notices.outbox import retract_notices
from tournaments.players.accounts import delete_sessions
from tournaments.players.models import Player
from tournaments.players.tokens import recheck_sockets

EXPEL_TASK = "events.settle_expulsion"
OWNER_BANNED = "Its owner is banned."
MOST_DAYS = 365

Listeners = Iterable[Callable[[Player], None]]

_WARNED = Wording("conduct.warned", "A moderator has given {who} a warning: {reason}")
_SUSPENDED = Wording(
    "conduct.suspended", "A moderator has suspended {who} until {until}. The reason given: {reason}"
)
_BANNED = Wording("conduct.banned", "A moderator has banned {who}. The reason given: {reason}")
_YOU = Wording("conduct.you", "you")
_YOUR_BOT = Wording("conduct.your-bot", "your bot {bot}")
_FREE = Wording("conduct.free", "The ban or suspension on {who} has ended. Welcome back.")
_REPORTED_BANNED = Wording(
    "report.accused-banned", "A player whom you reported has been banned. Thank you."
)


@transaction.atomic
def warn_player(actor: Player, player_id: int, reason: str) -> None:
    """Nothing else changes. It stays on their record, for them and the moderators to see."""
    player = moderators.lock_player(actor, player_id)
    moderators.require_somebody(player)
    reason = moderators.require_reason(reason)
    moderators.record(actor, Decision.Action.WARN, player, reason)
    news.tell_player(player, _WARNED(who=_addressed(player), reason=reason))


@transaction.atomic
def suspend_player(actor: Player, player_id: int, days: int, reason: str) -> None:
    """They keep their name and what they run. A second suspension replaces the first."""
    player = _lock_bannable(actor, player_id)
    if not 1 <= days <= MOST_DAYS:
        raise Refusal("bad_days", f"Choose from 1 to {MOST_DAYS} days.")
    reason, until = moderators.require_reason(reason), clock.now() + timedelta(days=days)
    moderators.record(actor, Decision.Action.SUSPEND, player, reason, until=until)
    reports.uphold_and_thank(actor, Q(accused=player))
    _shut_out(player, reason, until)
    end = Moment(clock.to_ms(until), "UTC")
    news.tell_player(player, _SUSPENDED(who=_addressed(player), until=end, reason=reason))


@transaction.atomic
def ban_from_site(actor: Player, player_id: int, reason: str) -> None:
    """Their name is hidden, what only they ran is taken down, and reports about them are upheld."""
    player = _lock_bannable(actor, player_id)
    reason = moderators.require_reason(reason)
    moderators.record(actor, Decision.Action.BAN, player, reason)
    news.tell(reports.uphold(actor, Q(accused=player)), _REPORTED_BANNED())
    _shut_out(player, reason, None)
    takedowns.follow_ban(actor, player)
    news.tell_player(player, _BANNED(who=_addressed(player), reason=reason))


@transaction.atomic
def lift_ban(actor: Player, player_id: int, reason: str) -> None:
    """Or ends a suspension early. Voided matches stay void, and cancelled events cancelled."""
    player = moderators.lock_player(actor, player_id)
    if not player.banned_at:
        raise Refusal("not_banned", f"{player} is not banned.")
    moderators.require_somebody(player)
    if player.owner and player.owner.banned_at:
        raise Refusal("owner_banned", f"Lift the ban on its owner, {player.owner.own_name}, first.")
    reason = moderators.require_reason(reason)
    moderators.record(actor, Decision.Action.UNBAN, player, reason)
    _let_in(player)
    takedowns.follow_lifting(actor, player, reason)


def banned_players() -> QuerySet[Player]:
    return Player.objects.filter(banned_at__isnull=False, deleted_at=None).order_by("-banned_at")


def bans_for(moderator: Player) -> QuerySet[Player]:
    """With the suspensions, the latest first."""
    return banned_players().filter(pk__in=OwnCases(moderator).other_players())


def expel(player: Player) -> None:
    """Leaves it to a worker to bring every layer into line with the player's ban, or its end."""
    recheck_sockets()
    nudge(EXPEL_TASK, Expulsion.objects.create(player=player, due_at=clock.now()).pk)


def settle_expulsion(expulsion_id: int, on_ban: Listeners, on_lifting: Listeners) -> None:
    """Each listener must be safe to repeat. The row of a suspension comes due again at its end."""
    due = Expulsion.objects.filter(pk=expulsion_id)
    if (expulsion := due.first()) is None:
        return
    player = _end_if_served(expulsion.player_id)
    for listener in on_ban if player.banned_at else on_lifting:
        listener(player)
    if player.banned_at and player.user_id:
        delete_sessions(player.user_id)
    if player.banned_until and not player.deleted_at:
        due.update(due_at=player.banned_until, attempts=0)
    else:
        due.delete()


@transaction.atomic
def _end_if_served(player_id: int) -> Player:
    player = Player.objects.select_for_update(no_key=True).get(pk=player_id)
    is_served = player.banned_until is not None and player.banned_until <= clock.now()
    if is_served and player.owner and player.owner.banned_at:
        _store_ban(player, OWNER_BANNED, player.owner.banned_until)
    elif is_served:
        _let_in(player)
    return player


def _lock_bannable(actor: Player, player_id: int) -> Player:
    """An administrator can appoint moderators, so none of them may shut one out."""
    moderators.require_moderator(actor)
    chosen = Player.objects.filter(pk=player_id).first()
    if chosen and chosen.user and (chosen.user.is_superuser or moderators.may_moderate(chosen)):
        raise Refusal(
            "is_staff",
            f"{chosen} is a moderator or an administrator. Have that right taken away first.",
        )
    player = moderators.lock_player(actor, player_id)
    moderators.require_somebody(player)
    if player.is_banned_for_good:
        raise Refusal("already_banned", f"{player.own_name} is banned already.")
    return player


def _shut_out(player: Player, reason: str, until: datetime | None) -> None:
    """Their sessions, tokens and bots stop at once. A bot's own suspension keeps its end."""
    _store_ban(player, reason, until)
    expel(player)
    for bot in _bots_that_follow(player):
        _store_ban(bot, OWNER_BANNED, until)
        expel(bot)


def _store_ban(player: Player, reason: str, until: datetime | None) -> None:
    player.banned_at, player.ban_reason, player.banned_until = clock.now(), reason, until
    player.save(update_fields=["banned_at", "ban_reason", "banned_until"])
    if until is None:
        names.withhold_name(player)


def _let_in(player: Player) -> None:
    for one in (player, *_bots_that_follow(player)):
        one.banned_at, one.ban_reason, one.banned_until = None, "", None
        one.save(update_fields=["banned_at", "ban_reason", "banned_until"])
        names.give_name_back(one)
        expel(one)
    retract_notices([player.pk], path=news.RECORD_PATH)
    news.tell([player.owner_id or player.pk], _FREE(who=_addressed(player)), "/", by_mail=True)


def _bots_that_follow(player: Player) -> QuerySet[Player]:
    follows = Q(banned_at=None) | Q(ban_reason=OWNER_BANNED)
    return player.bots.filter(follows, deleted_at=None).order_by("pk")


def _addressed(player: Player) -> Message:
    return _YOUR_BOT(bot=Person(player.pk)) if player.is_bot_account else _YOU()
