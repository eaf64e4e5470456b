"""What the queue needs to know of people's seats at tables."""

from collections.abc import Collection

from django.db.models import OuterRef, Subquery

from tournaments.matches.models import LogEntry, Seat
from tournaments.matches.referee.entries import EntryKind
from tournaments.matches.stakes import FOR_STAKES, seats_at_stake


def playing_for_stakes(player_ids: Collection[int]) -> set[int]:
    """Those of them who are in an event's match or a ranked one, on this site's own tables."""
    return set(seats_at_stake().filter(player__in=player_ids).values_list("player", flat=True))


def called_away_at() -> Subquery:
    """For a query of seats: when an event or a ladder next opened a table for the same player."""
    later = Seat.objects.filter(
        player=OuterRef("player"),
        match__kind__in=FOR_STAKES,
        match__queue_match=None,
        match__created_at__gt=OuterRef("match__created_at"),
    )
    return Subquery(later.order_by("match__created_at").values("match__created_at")[:1])


def logged_at(kind: EntryKind, **which: object) -> Subquery:
    """For a query of seats: the time of such an entry in the seat's match."""
    log = LogEntry.objects.filter(match=OuterRef("match"), kind=kind, **which)
    return Subquery(log.values("logged_at")[:1])
