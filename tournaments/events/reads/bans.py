"""Whom an organization keeps out of its events, and the seats that they forfeit for it."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Q, QuerySet

from games.refusal import Refusal
from tournaments.core.precompiled import precompiled
from tournaments.events.models import Ban, Entry, Event
from tournaments.formats.facts import Status
from tournaments.matches.models import LogEntry, Match
from tournaments.matches.referee.entries import EntryKind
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


def is_banned(player: Player, event: Event) -> bool:
    """From the site, or from this organization's events. A bot goes with its owner."""
    people = [player.pk, player.owner_id or player.pk]
    bans = Ban.objects.filter(organization=event.organization_id, player__in=people)
    return player.banned_at is not None or bans.exists()


@precompiled
def _ever_disqualified(match_id: str) -> QuerySet[LogEntry, int | None]:
    logged = LogEntry.objects.filter(match=match_id, kind=EntryKind.DISQUALIFIED)
    return logged.values_list("seat", flat=True)


def disqualified_seats(match: Match) -> set[int]:
    """Whoever was disqualified or banned during a match forfeits it, whatever is typed in for them.

    Only while the decision stands. Once it is taken back, a referee can give them any place.
    """
    if not (marked := {seat for seat in _ever_disqualified(match.pk) if seat}):
        return set()
    sides = match.at_table.seats_by_entry.items()
    entry_at = {seat: entry for entry, seats in sides for seat in seats}
    entries = Entry.objects.select_related("event").in_bulk(entry_at.values())
    return {
        seat.number
        for seat in match.seats.filter(number__in=marked).select_related("player")
        if (entry := entries[entry_at[seat.number]]).status == Status.DISQUALIFIED
        or (seat.player and is_banned(seat.player, entry.event))
    }
