"""Whom an organization keeps out of its events."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Q, QuerySet

from games.refusal import Refusal
from tournaments.events.models import Ban, Event
from tournaments.players.conduct import require_good_standing
from tournaments.players.models import Player


def bans_for(event: Event) -> QuerySet[Ban]:
    bans = Ban.objects.filter(organization=event.organization_id)
    return bans.select_related("player__user", "created_by").order_by("-pk")


def bans_of(player: Player) -> list[dict[str, Any]]:
    return [
        {"organization": str(ban.organization), "reason": ban.reason, "created_at": ban.created_at}
        for ban in player.bans.select_related("organization__personal_of").order_by("pk")
    ]


def require_not_banned(event: Event, players: Sequence[Player]) -> None:
    require_good_standing(*players)
    owners = [player.owner_id for player in players if player.owner_id]
    if ban := bans_for(event).filter(Q(player__in=players) | Q(player__in=owners)).first():
        raise Refusal(
            "banned",
            f"{ban.player} is banned from the events of {event.organization}."
            " Only its organizers can lift the ban.",
        )
