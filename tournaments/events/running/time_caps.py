"""The time cap on a round. Each match under one is due until it has been capped or has ended."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q

from tournaments import clock
from tournaments.events.models import Event, Pause, Round, Table, TableMatch
from tournaments.events.running.downtime import read_outages, stood_still
from tournaments.matches import rulings
from tournaments.matches.models import Match
from tournaments.matches.referee.outcome import Source
from tournaments.matches.referee.state import Status
from tournaments.notices.models import Notice
from tournaments.notices.outbox import send_notices

CAP_TASK = "events.enforce_cap"
WARNING_MS = 60_000
LOOK_AGAIN = timedelta(milliseconds=500)


def first_look_at(event: Event, round_: Round) -> datetime | None:
    if event.round_cap_s is None or event.is_over_the_board:
        return None
    return round_.drawn_at + event.real(event.round_cap_s * 1000 - WARNING_MS)


def falls_at(event: Event, round_: Round) -> datetime | None:
    """For the round as a whole. While the event is paused, it keeps its distance from now."""
    if event.round_cap_s is None:
        return None
    return _falls_after(event, round_.drawn_at, event.pauses.filter(match=None))


def falls_at_table(event: Event, table: Table) -> datetime | None:
    """A table's own pauses move its cap too, and a match that starts over has the whole time."""
    if event.round_cap_s is None:
        return None
    matches = Match.objects.filter(at_table__table=table).order_by("at_table__number")
    since: datetime | None = None
    ends = {}
    for match in matches.prefetch_related("results"):
        is_void = match.result is not None and match.result.source == Source.VOID
        since = None if is_void else since or match.created_at
        ends[match.pk] = match.ended_at
    pauses = list(event.pauses.filter(Q(match=None) | Q(match__in=ends)))
    for pause in pauses:
        pause.ended_at = pause.ended_at or ends.get(pause.match_id or "")
    return since and _falls_after(event, since, pauses)


def _falls_after(event: Event, since: datetime, pauses: Iterable[Pause]) -> datetime:
    lost = stood_still(event, read_outages(), pauses, since, clock.now())
    return since + event.real((event.round_cap_s or 0) * 1000) + lost


@transaction.atomic
def enforce_cap(table_match_id: int) -> None:
    rows = TableMatch.objects.select_for_update(no_key=True, of=["self"]).exclude(due_at=None)
    played = rows.select_related("match", "table__round__stage__event").filter(pk=table_match_id)
    if found := played.first():
        found.due_at, found.attempts = _enforce(found), 0
        found.save(update_fields=["due_at", "attempts", "warned_at"])


def _enforce(played: TableMatch) -> datetime | None:
    event, now = played.table.round.stage.event, clock.now()
    cap_at = falls_at_table(event, played.table)
    if cap_at is None or played.match.ended_at:
        return None
    if now < (warn_at := cap_at - event.real(WARNING_MS)):
        return warn_at
    if now < cap_at:
        if played.warned_at is None:
            played.warned_at = now
            _tell(played, "This round's time is up in a minute.", until=cap_at)
        return cap_at
    # Capping a table that waits would start it, and forfeit those who are on their way to it.
    if played.match.status != Status.PLAYING:
        return now + LOOK_AGAIN
    rulings.cap_match(played.match_id)
    text = "This round's time is up, so this lap of turns is the last."
    _tell(played, text, until=now + timedelta(milliseconds=WARNING_MS))
    return None


def _tell(played: TableMatch, text: str, until: datetime) -> None:
    seats = played.match.seats.filter(has_left=False, player__bot_level="")
    send_notices(
        Notice(
            player_id=player_id,
            kind="time-cap",
            text=text,
            path=played.match.get_absolute_url(),
            facts={"match": played.match_id},
            expires_at=until,
        )
        for player_id in seats.values_list("player", flat=True)
    )
