"""A table waits for a player who is in another match with something at stake.

Calling them would make them lose one of the two. The table is paused, so its no-show limit and
its time cap only begin once they are free, or once it has waited for too long: the other match
may be at an event whose organizer never lets it end.
"""

from collections.abc import Collection

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from tournaments.core import clock
from tournaments.events.models import TableMatch
from tournaments.matches import rulings
from tournaments.matches.models import LogEntry, Seat
from tournaments.matches.referee.entries import EntryKind
from tournaments.matches.referee.state import Kind, Pause, Status
from tournaments.matches.stakes import LONGEST_WAIT_MS, seats_at_stake
from tournaments.matches.tables import call_again
from tournaments.notices.outbox import retract_notices


def wait_for_the_busy(match_ids: Collection[str]) -> None:
    """For matches that an event has just opened. One query, if nobody is busy."""
    for seat in _busy_seats(match_ids).select_related("match").order_by("match_id"):
        rulings.await_other_match(seat.match_id)
        retract_notices([seat.player_id], path=seat.match.get_absolute_url())


def call_the_free() -> None:
    """The oldest table first, in case two are waiting for the same player."""
    waiting = TableMatch.objects.filter(_is_kept_waiting())
    for played in waiting.select_related("match", "table__round__stage__event").order_by("pk"):
        event = played.table.round.stage.event
        is_overdue = clock.now() >= played.match.created_at + event.real(LONGEST_WAIT_MS)
        if is_overdue or not _busy_seats([played.match_id]).exists():
            with transaction.atomic():
                rulings.stop_awaiting_other_match(played.match_id)
                facts = event.facts_of_tables | {"table": played.title}
                call_again(played.match, f"{event.name}, {played.title}", facts)


def _is_kept_waiting() -> Q:
    own = LogEntry.objects.filter(match=OuterRef("match"), body__by=Pause.OTHER_MATCH.value)
    return Q(
        Exists(own.filter(kind=EntryKind.PAUSED)),
        ~Exists(own.filter(kind=EntryKind.RESUMED)),
        match__ended_at=None,
        match__status=Status.PAUSED,
    )


def _busy_seats(match_ids: Collection[str]) -> QuerySet[Seat]:
    """A program can play at two tables. Another event's pause may last for days, so it frees.

    An older table that waits for them comes first, or a series or an arena would never let them go.
    """
    is_on = Q(match__kind=Kind.RANKED) | ~Q(match__status=Status.PAUSED)
    is_ahead = _is_kept_waiting() & Q(match__at_table__lt=OuterRef("match__at_table"))
    elsewhere = seats_at_stake().filter(is_on | is_ahead, player=OuterRef("player"))
    return Seat.objects.filter(
        Exists(elsewhere.exclude(match=OuterRef("match"))),
        match__in=match_ids,
        match__kind=Kind.EVENT,
        match__ended_at=None,
        has_left=False,
        player__bot_level="",
        player__owner=None,
    )
