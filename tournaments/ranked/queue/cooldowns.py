"""Who may not queue just now. It is worked out from the matches, so a void lifts it by itself."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from datetime import datetime

from django.db.models import Exists, OuterRef, Q, Subquery

from tournaments.core import clock
from tournaments.matches.models import LogEntry, Result, Seat
from tournaments.matches.participation import part_of
from tournaments.matches.referee.entries import EntryKind
from tournaments.matches.stakes import FOR_STAKES, never_came
from tournaments.players.models import Player
from tournaments.ranked.models import MissedCheck
from tournaments.ranked.queue.penalties import MATTERS_FOR, Cooldown, Fault, Offence, cooldown_at


def cooldown_of(player: Player) -> Cooldown | None:
    return cooldowns_of([player.pk]).get(player.pk)


def cooldowns_of(player_ids: Collection[int]) -> dict[int, Cooldown]:
    now = clock.now()
    since = now - MATTERS_FOR
    offences = defaultdict(list)
    for player_id, offence in _at_tables(player_ids, since):
        offences[player_id].append(offence)
    for missed in MissedCheck.objects.filter(player__in=player_ids, missed_at__gt=since):
        offences[missed.player_id].append(Offence(Fault.MISSED_CHECK, missed.missed_at))
    found = {player_id: cooldown_at(now, theirs) for player_id, theirs in offences.items()}
    return {player_id: cooldown for player_id, cooldown in found.items() if cooldown}


def _at_tables(player_ids: Collection[int], since: datetime) -> Iterator[tuple[int, Offence]]:
    """Leaving counts at once, although the others may play on for long before there is a result."""
    has_forfeits = Exists(Result.objects.filter(match=OuterRef("match"), forfeits__len__gt=0))
    seats = Seat.objects.filter(
        Q(has_left=True) | Q(has_forfeits) | (Q(match__ended_at=None) & never_came()),
        player__in=player_ids,
        match__queue_match__isnull=False,
        match__created_at__gt=since,
    ).annotate(
        left_at=_logged_at(EntryKind.LEFT, seat=OuterRef("number")),
        came_at=_logged_at(EntryKind.ARRIVED, seat=OuterRef("number")),
        started_at=_logged_at(EntryKind.STARTED),
        called_away_at=_called_away_at(),
    )
    for seat in seats.select_related("match").prefetch_related("match__results"):
        match, result = seat.match, seat.match.result
        if seat.player_id and (result is None or part_of(result, seat.number).has_failed_to_stay):
            fault = Fault.LEFT if seat.came_at or seat.left_at else Fault.NO_SHOW
            at = seat.left_at if fault is Fault.LEFT else seat.started_at
            at = at or match.ended_at
            # Nobody can sit at two tables, so answering the site's own call is no offence.
            if at and not (seat.called_away_at and seat.called_away_at <= at):
                yield seat.player_id, Offence(fault, at, match.pk)


def _called_away_at() -> Subquery:
    """For a query of seats: when an event or a ladder next opened a table for the same player."""
    later = Seat.objects.filter(
        player=OuterRef("player"),
        match__kind__in=FOR_STAKES,
        match__queue_match=None,
        match__created_at__gt=OuterRef("match__created_at"),
    )
    return Subquery(later.order_by("match__created_at").values("match__created_at")[:1])


def _logged_at(kind: EntryKind, **which: object) -> Subquery:
    """For a query of seats: the time of such an entry in the seat's match."""
    log = LogEntry.objects.filter(match=OuterRef("match"), kind=kind, **which)
    return Subquery(log.values("logged_at")[:1])
