"""Who moderates the site, and the log of what they decide."""

from django.db.models import QuerySet

from games.refusal import Refusal
from tournaments import clock
from tournaments.events.wording import one_line
from tournaments.fair_play.models import Decision
from tournaments.matches.models import Match
from tournaments.players.models import Player

PERMISSION = "fair_play.moderate"


def may_moderate(player: Player) -> bool:
    return bool(player.user and not player.banned_at and player.user.has_perm(PERMISSION))


def require_moderator(actor: Player) -> None:
    if not may_moderate(actor):
        raise Refusal("not_moderator", "Only this site's moderators can do that.")


def require_reason(typed: str) -> str:
    if reason := one_line(typed):
        return reason
    raise Refusal("reason_needed", "Give a reason. It goes into the moderators' log.")


def record(
    actor: Player, action: Decision.Action, player: Player, reason: str, match: Match | None = None
) -> None:
    Decision.objects.create(
        moderator=actor,
        action=action,
        player=player,
        match=match,
        reason=reason,
        created_at=clock.now(),
    )


def read_log() -> QuerySet[Decision]:
    """The latest first."""
    return Decision.objects.select_related("moderator", "player").order_by("-pk")
