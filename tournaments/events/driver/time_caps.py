"""The time cap on a round. Each match under one is due until it has been capped or has ended."""

import logging
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Prefetch, Q

from tournaments.core import clock
from tournaments.events.models import Event, Pause, Round, Table, TableMatch
from tournaments.events.reads.downtime import Outages, read_outages, stood_still
from tournaments.matches import rulings
from tournaments.matches.models import LogEntry, Seat
from tournaments.matches.referee.entries import EntryKind
from tournaments.matches.referee.outcome import Source
from tournaments.matches.referee.state import Pause as Why
from tournaments.matches.referee.state import Status
from tournaments.messages import Message, Wording
from tournaments.notices.models import Notice
from tournaments.notices.outbox import send_notices

logger = logging.getLogger(__name__)

CAP_TASK = "events.enforce_caps"
TABLES_A_TASK = 50
WARNING_MS = 60_000
LOOK_AGAIN = timedelta(milliseconds=500)

_NEARLY_UP = Wording("round.time-nearly-up", "This round's time is up in a minute.")
_UP = Wording("round.time-up", "This round's time is up, so this lap of turns is the last.")


def first_look_at(event: Event, round_: Round) -> datetime | None:
    if event.round_cap_s is None or event.is_over_the_board:
        return None
    return round_.drawn_at + event.real(event.round_cap_s * 1000 - WARNING_MS)


def falls_at(event: Event, drawn_at: datetime) -> datetime | None:
    """For a round as a whole. While the event is paused, it keeps its distance from now."""
    if event.round_cap_s is None:
        return None
    return _falls_after(event, drawn_at, event.pauses.filter(match=None), read_outages())


def falls_at_table(
    event: Event, table: Table, outages: Outages, cut_offs: Iterable[Pause] = ()
) -> datetime | None:
    """A table's own pauses move its cap too, and a match that starts over has the whole time."""
    if event.round_cap_s is None:
        return None
    since: datetime | None = None
    ends = {}
    for played in sorted(table.matches.all(), key=lambda played: played.number):
        match = played.match
        is_void = match.result is not None and match.result.source == Source.VOID
        since = None if is_void else since or match.created_at
        ends[match.pk] = match.ended_at
    pauses = [
        Pause(started_at=one.started_at, ended_at=one.ended_at or ends.get(one.match_id or ""))
        for one in (*event.pauses.all(), *cut_offs)
        if one.match_id is None or one.match_id in ends
    ]
    return since and _falls_after(event, since, pauses, outages)


def _read_cut_offs(table_ids: Iterable[int]) -> list[Pause]:
    """The pauses that tables made themselves, which only their matches' logs hold."""
    is_start = Q(kind=EntryKind.CUT_OFF) | Q(kind=EntryKind.PAUSED, body__by=Why.OTHER_MATCH.value)
    is_end = Q(kind=EntryKind.RESUMED, body__by__in=[Why.CUT_OFF.value, Why.OTHER_MATCH.value])
    log = LogEntry.objects.filter(is_start | is_end)
    entries = log.filter(match__at_table__table__in=table_ids).order_by("match", "seq")
    pauses: list[Pause] = []
    for match_id, kind, at in entries.values_list("match", "kind", "logged_at"):
        if kind == EntryKind.RESUMED:
            pauses[-1].ended_at = at
        elif not pauses or pauses[-1].match_id != match_id or pauses[-1].ended_at:
            pauses.append(Pause(match_id=match_id, started_at=at))
    return pauses


def _falls_after(
    event: Event, since: datetime, pauses: Iterable[Pause], outages: Outages
) -> datetime:
    lost = stood_still(event, outages, pauses, since, clock.now())
    return since + event.real((event.round_cap_s or 0) * 1000) + lost


def enforce_caps(table_match_ids: Sequence[int]) -> None:
    """All the tables of a round fall due together, so they share their queries."""
    for played in _warn_or_wait(table_match_ids):
        try:
            _cap(played)
        except Exception:  # It stays due, and must not hold the others back.
            logger.exception("Match %s could not be capped", played.match_id)


@transaction.atomic
def _warn_or_wait(table_match_ids: Sequence[int]) -> list[TableMatch]:
    """Gives those whose time is up, which stay due."""
    rows = TableMatch.objects.filter(pk__in=table_match_ids).exclude(due_at=None)
    unlocked = rows.select_for_update(no_key=True, skip_locked=True, of=["self"])
    people = Seat.objects.filter(has_left=False, player__bot_level="")
    tables = unlocked.select_related("match").prefetch_related(
        "table__round__stage__event__pauses",
        "table__matches__match__results",
        Prefetch("match__seats", people),
    )
    outages, now = read_outages(), clock.now()
    cut_offs = _read_cut_offs([played.table_id for played in tables])
    over, waiting, warnings = [], [], []
    for played in tables:
        event = played.table.round.stage.event
        cap_at = falls_at_table(event, played.table, outages, cut_offs)
        if cap_at is None or played.match.ended_at:
            played.due_at = None
        elif now < (warn_at := cap_at - event.real(WARNING_MS)):
            played.due_at = warn_at
        elif now < cap_at:
            if played.warned_at is None:
                warnings += _notices(played, _NEARLY_UP(), until=cap_at)
            played.due_at, played.warned_at = cap_at, played.warned_at or now
        elif played.match.status != Status.PLAYING:
            # Capping a table that waits would start it, and forfeit those on their way to it.
            played.due_at = now + LOOK_AGAIN
        else:
            over.append(played)
            continue
        played.attempts = 0
        waiting.append(played)
    TableMatch.objects.bulk_update(waiting, ["due_at", "attempts", "warned_at"])
    send_notices(warnings)
    return over


@transaction.atomic
def _cap(played: TableMatch) -> None:
    """The match's moves wait for this transaction, so it has one table and takes that lock last."""
    # A row that has changed since, as when the organizer gives more time, gets a fresh look.
    unchanged = TableMatch.objects.filter(pk=played.pk, due_at=played.due_at)
    if unchanged.update(due_at=None, attempts=0):
        send_notices(
            _notices(played, _UP(), until=clock.now() + timedelta(milliseconds=WARNING_MS))
        )
        rulings.cap_match(played.match_id)


def _notices(played: TableMatch, message: Message, until: datetime) -> list[Notice]:
    """For the people whose seats `_warn_or_wait` has fetched."""
    return [
        Notice(
            player_id=seat.player_id,
            kind="time-cap",
            message=message,
            path=played.match.get_absolute_url(),
            facts={"match": played.match_id},
            expires_at=until,
        )
        for seat in played.match.seats.all()
        if seat.player_id
    ]
