"""Whoever was disqualified or banned during a match forfeits it, whatever is typed in for them."""

from django.db.models import QuerySet

from tournaments.core.precompiled import precompiled
from tournaments.events.models import Ban, Entry, Event
from tournaments.formats.facts import Status
from tournaments.matches.models import LogEntry, Match
from tournaments.matches.referee.entries import EntryKind
from tournaments.players.models import Player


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
    """Only while the decision stands. Once it is taken back, a referee can give them any place."""
    if not (marked := {seat for seat in _ever_disqualified(match.pk) if seat}):
        return set()
    sides = zip(match.at_table.sides, match.sides, strict=True)
    entry_at = {seat: entry for entry, seats in sides for seat in seats}
    entries = Entry.objects.select_related("event").in_bulk(entry_at.values())
    return {
        seat.number
        for seat in match.seats.filter(number__in=marked).select_related("player")
        if (entry := entries[entry_at[seat.number]]).status == Status.DISQUALIFIED
        or (seat.player and is_banned(seat.player, entry.event))
    }
