"""What moderation tells people."""

from collections.abc import Iterable
from datetime import timedelta

from django.db.models import Q, QuerySet

from tournaments.fair_play.models import Decision
from tournaments.messages import Message
from tournaments.notices.outbox import notify
from tournaments.organizations.roles import STAFF_ROLES
from tournaments.players.models import Player

NOTICE = "fair-play"
NOTICE_LASTS = timedelta(days=30)
RECORD_PATH = "/accounts/record/"
"""The page on which a player reads `decisions_about` them."""


def tell(
    player_ids: Iterable[int],
    message: Message,
    path: str = "",
    *,
    by_mail: bool = False,
    kind: str = NOTICE,
) -> None:
    people = Player.objects.filter(pk__in=player_ids, bot_level="", deleted_at=None)
    in_order = people.order_by("pk").values_list("pk", flat=True)
    notify(in_order, kind, message, path, lasts=NOTICE_LASTS, by_mail=by_mail)


def tell_player(player: Player, message: Message) -> None:
    """Of a decision about them. A bot's owner hears for it."""
    tell([player.owner_id or player.pk], message, RECORD_PATH, by_mail=True)


def decisions_about(player: Player) -> QuerySet[Decision]:
    """About them, their bots and what they help to run, the latest first.

    Nothing here tells of a report, and the reason for a void is for the moderators alone.
    """
    staffed = player.memberships.filter(role__in=STAFF_ROLES).values("organization")
    theirs = Q(player=player) | Q(player__in=player.bots.all()) | Q(organization__in=staffed)
    action = Decision.Action
    unspoken = (action.DISMISS, action.UPHOLD, action.VOID, action.UNVOID)
    decisions = Decision.objects.filter(theirs).exclude(action__in=unspoken)
    return decisions.select_related("player", "organization").order_by("-pk")
