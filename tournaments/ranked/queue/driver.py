"""One pass over the queue. It works from the rows alone, so any worker may run it at any time."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta

from tournaments.core import clock
from tournaments.events.reads.downtime import read_outages
from tournaments.matches.referee.outages import GAP_MS
from tournaments.matches.stakes import playing_for_stakes
from tournaments.messages import Wording, sentences
from tournaments.notices.outbox import refresh_pages
from tournaments.ranked.models import MissedCheck, ReadyCheck, Ticket
from tournaments.ranked.queue import news
from tournaments.ranked.queue.appointments import appointments_of
from tournaments.ranked.queue.locking import queue_locked
from tournaments.ranked.queue.matcher import find_tables
from tournaments.ranked.queue.ready_checks import (
    call_off,
    call_tables,
    discard_tickets,
    seat_tables,
)
from tournaments.ranked.queue.waiting_lines import form_lines

LAPSES_AFTER = timedelta(seconds=150)
"""A browser may let a tab in the background ask only once a minute."""
STALE_AFTER = timedelta(seconds=30)
"""A check found this long after its limit was left by the workers, and its players may be gone."""

_NEEDED = Wording(
    "queue.left-for-match", "You have left the ranked queue, because another match needs you."
)
_LAPSED = Wording("queue.lapsed", "You left the ranked queue when you closed the site.")
_LEFT = Wording("queue.left", "You have left the ranked queue.")
_INTERRUPTED = Wording(
    "queue.interrupted", "The site was interrupted. You keep your place in the queue."
)
_SILENT = Wording(
    "queue.unconfirmed", "You did not confirm in time, so you have left the ranked queue."
)


def run_queue() -> None:
    if not Ticket.objects.exists():
        return
    with queue_locked():
        now = clock.now()
        down_at = max((clock.to_datetime(ended) for _, ended in read_outages()), default=None)
        tickets = _read_tickets()
        changes = [_drop_tickets(tickets, now, down_at)]
        if changes[-1]:
            tickets = _read_tickets()
        changes.append(_close_checks(tickets, now, down_at))
        # While the site is down, nobody could hear a call.
        if down_at is None or now - down_at > timedelta(milliseconds=GAP_MS):
            changes.append(_match(now))
        if any(changes):
            refresh_pages(news.SUBJECT)


def _read_tickets() -> list[Ticket]:
    return list(Ticket.objects.select_related("player", "ready_check").order_by("seat"))


def _drop_tickets(tickets: Sequence[Ticket], now: datetime, down_at: datetime | None) -> bool:
    """Those of players who cannot play now. None of them earns a cooldown."""
    playing = playing_for_stakes([ticket.pk for ticket in tickets])
    expected = appointments_of({ticket.pk for ticket in tickets} - playing)
    lapsed = {
        ticket.pk
        for ticket in tickets
        if now - max(ticket.seen_at, down_at or ticket.seen_at) > LAPSES_AFTER
    }
    barred = {one.pk for one in tickets if one.player.banned_at or one.player.deleted_at}
    dropped = playing | lapsed | barred | expected.keys()
    if dropped:
        discard_tickets([ticket for ticket in tickets if ticket.pk in dropped])
        news.tell(playing, _NEEDED())
        news.tell(lapsed - playing, _LAPSED())
        for player_id in expected.keys() - lapsed:
            news.tell([player_id], sentences(_LEFT(), expected[player_id]))
    return bool(dropped)


def _close_checks(tickets: Sequence[Ticket], now: datetime, down_at: datetime | None) -> bool:
    checks: dict[ReadyCheck, list[Ticket]] = defaultdict(list)
    for ticket in tickets:
        if ticket.ready_check:
            checks[ticket.ready_check].append(ticket)
    ready, spoiled, missed = {}, [], []
    for check, called in checks.items():
        is_ready = all(ticket.has_confirmed for ticket in called)
        was_down = down_at is not None and down_at > check.called_at
        if now > check.expires_at + STALE_AFTER or (was_down and now > check.expires_at):
            spoiled.append(check.pk)
        elif is_ready:
            ready[check] = called
        elif now > check.expires_at:
            missed += [(ticket, check) for ticket in called if not ticket.has_confirmed]
    if ready:
        seat_tables(ready)
    if spoiled:
        call_off(spoiled, _INTERRUPTED())
    if missed:
        _drop_silent(missed, now)
    return bool(ready or spoiled or missed)


def _drop_silent(missed: Sequence[tuple[Ticket, ReadyCheck]], now: datetime) -> None:
    """Someone whose pages never heard the call had closed the site, and is not to blame."""
    MissedCheck.objects.bulk_create(
        MissedCheck(player_id=ticket.pk, missed_at=now)
        for ticket, check in missed
        if ticket.seen_at > check.called_at
    )
    discard_tickets([ticket for ticket, _ in missed])
    silent = [ticket.pk for ticket, _ in missed]
    news.tell(silent, _SILENT())


def _match(now: datetime) -> bool:
    waiting = Ticket.objects.filter(ready_check=None).order_by("joined_at", "pk").in_bulk()
    if tables := find_tables(form_lines(waiting, now)):
        call_tables(tables, waiting)
    return bool(tables)
