"""What events hold about one person, and what becomes of it when they delete their account."""

from contextlib import suppress
from typing import Any

from games.refusal import Refusal
from tournaments.events.actions.entrants.claims import forget_claims
from tournaments.events.actions.entrants.entering import withdraw_from_event
from tournaments.events.models import EntryInvitation, EntryPlayer, Event
from tournaments.organizations.memberships import leave_all_organizations
from tournaments.players.models import Player


def withdraw_everywhere(player: Player) -> None:
    entered = EntryPlayer.objects.filter(player=player, event__ended_at=None).order_by("event_id")
    if player.banned_until and not player.deleted_at:  # They will be back for the later ones.
        entered = entered.exclude(event__started_at=None, event__starts_at__gte=player.banned_until)
    for event_id in entered.values_list("event_id", flat=True):
        with suppress(Refusal):  # It has just ended, or they are disqualified.
            withdraw_from_event(player, event_id)


def leave_events(player: Player) -> None:
    """Their results stay, and so do the events that somebody else can run."""
    withdraw_everywhere(player)
    EntryPlayer.objects.filter(player=player).update(name="")
    player.seats.exclude(alias="").update(alias="")
    forget_claims(player)
    EntryInvitation.objects.filter(player=player).delete()
    player.left_out.all().delete()
    player.bans.all().delete()
    player.referee_calls.all().delete()
    leave_all_organizations(player)


def entries_of(player: Player) -> list[dict[str, Any]]:
    entered = EntryPlayer.objects.filter(player=player).select_related("event", "entry")
    return [
        {
            "event": member.event_id,
            "name": member.event.name,
            "entered_as": member.name,
            "joined_at": member.entry.joined_at,
            "status": member.entry.status,
            "is_waiting": member.entry.is_waiting,
            "is_pending": member.entry.is_pending,
            "checked_in_at": member.entry.checked_in_at,
            "rank": member.entry.rank,
        }
        for member in entered.order_by("pk")
    ]


def left_out_from(player: Player) -> list[Any]:
    return list(player.left_out.order_by("pk").values("event", "name", "reason", "created_at"))


def entry_invitations_of(player: Player) -> list[Any]:
    sent = EntryInvitation.objects.filter(player=player).exclude(event__status=Event.Status.DRAFT)
    return list(sent.order_by("pk").values("event", "status", "changed_at"))


def memberships_of(player: Player) -> list[dict[str, Any]]:
    return [
        {"organization": str(one.organization), "role": one.role, "created_at": one.created_at}
        for one in player.memberships.select_related("organization__personal_of").order_by("pk")
    ]


def invitations_of(player: Player) -> list[dict[str, Any]]:
    return [
        {"organization": str(one.organization), "role": one.role, "expires_at": one.expires_at}
        for one in player.invitations.select_related("organization__personal_of").order_by("pk")
    ]
