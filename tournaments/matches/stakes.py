"""Who is in an online match with something at stake, and so cannot sit at another table."""

from collections.abc import Collection

from django.db.models import Exists, OuterRef, Q, QuerySet

from tournaments.matches.models import LogEntry, Seat
from tournaments.matches.referee.entries import EntryKind
from tournaments.matches.referee.state import Kind

FOR_STAKES = (Kind.EVENT, Kind.RANKED)

LONGEST_WAIT_MS = 30 * 60_000
"""That of an event's table, for a player who is in such a match."""


def seats_at_stake() -> QuerySet[Seat]:
    live = Seat.objects.filter(match__ended_at=None, match__kind__in=FOR_STAKES)
    return live.filter(~never_came(), has_left=False)


def never_came() -> Q:
    """Seats whose match began without them, which only the log records until there is a result."""
    log = LogEntry.objects.filter(match=OuterRef("match"))
    arrival = log.filter(kind=EntryKind.ARRIVED, seat=OuterRef("number"))
    return Q(Exists(log.filter(kind=EntryKind.STARTED)), ~Exists(arrival))


def playing_for_stakes(player_ids: Collection[int]) -> set[int]:
    """Those of them who are in an event's match or a ranked one, on this site's own tables."""
    return set(seats_at_stake().filter(player__in=player_ids).values_list("player", flat=True))
