"""What keeps invitations, to events and to ladders alike, from becoming a nuisance."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db.models import QuerySet

from games.refusal import Refusal
from tournaments.core import clock
from tournaments.organizations import audit
from tournaments.organizations.models.place_offers import PlaceOffer
from tournaments.players.models import Player

TO_EVENT, TO_LADDER = "entry-invited", "ladder-invited"
"""The actions in the log."""
DAY = timedelta(days=1)


def require_may_invite(
    actor: Player, player: Player, earlier: PlaceOffer | None, of_its_kind: QuerySet[Any]
) -> None:
    """`earlier` is the player's invitation to the same event or ladder, if they have had one."""
    has_declined = earlier and earlier.status == PlaceOffer.Status.DECLINED
    if earlier and has_declined and earlier.changed_at > clock.now() - DAY:
        message = f"{player} has declined. You can invite them again a day after their answer."
        raise Refusal("invitation_declined", message)
    if not earlier and has_had_enough(actor, player, of_its_kind):
        message = f"{player} has not accepted your other invitations today. Try again tomorrow."
        raise Refusal("too_many_invitations", message)
    most = settings.LIMITS.invitations_a_day
    audit.require_quota(actor, most, "invitations", TO_EVENT, TO_LADDER)


def has_had_enough(actor: Player, player: Player, of_its_kind: QuerySet[Any]) -> bool:
    today = of_its_kind.filter(invited_by=actor, player=player, changed_at__gt=clock.now() - DAY)
    return bool(today.count() >= settings.LIMITS.invitations_to_one_person)


def set_status(invitations: QuerySet[Any], status: PlaceOffer.Status) -> None:
    invitations.update(status=status, changed_at=clock.now())
