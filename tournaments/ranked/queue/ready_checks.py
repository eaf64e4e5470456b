"""From a table found to a table opened. All but `confirm` need the queue's lock to be held."""

import secrets
from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import timedelta

from games.refusal import Refusal
from tournaments.core import clock
from tournaments.matches.lobby import LOBBY
from tournaments.matches.referee.state import Kind
from tournaments.matches.tables import TablePlan, open_tables
from tournaments.messages import Message, Wording
from tournaments.notices.outbox import refresh_pages
from tournaments.players.models import Player
from tournaments.ranked.models import QueueMatch, ReadyCheck, Ticket, UsedTicket
from tournaments.ranked.queue import news
from tournaments.ranked.queue.catalogue import get_queue
from tournaments.ranked.queue.locking import queue_locked
from tournaments.ranked.queue.matcher import MatchedTable

CONFIRM_WITHIN = timedelta(seconds=30)

_random = secrets.SystemRandom()

_NOT_READY = Wording("queue.not-ready", "Someone was not ready. You keep your place in the queue.")
_RANKED = Wording("queue.table", "ranked {queue}")


def confirm(player: Player, check_id: int) -> None:
    """Stands until a worker has closed the check, so a moment's lateness is forgiven."""
    if not record_confirmations([player.pk], [check_id]):
        raise Refusal("check_over", "That ready check is over.")


@queue_locked()
def record_confirmations(player_ids: Collection[int], check_ids: Collection[int]) -> int:
    called = Ticket.objects.filter(player__in=player_ids, ready_check__in=check_ids)
    news.note_change()
    return called.update(has_confirmed=True)


def call_tables(tables: Sequence[MatchedTable], tickets: Mapping[int, Ticket]) -> None:
    now, checks, called = clock.now(), [], []
    for table in tables:
        seated = {seat: tickets[player_id] for seat, player_id in _draw_seats(table)}
        # A clock that is sped up for a demonstration leaves people their time to answer.
        limit = CONFIRM_WITHIN / min(1, _clock_rate(list(seated.values())))
        checks.append(ReadyCheck(queue=table.queue, called_at=now, expires_at=now + limit))
        for seat, ticket in seated.items():
            ticket.ready_check, ticket.seat = checks[-1], seat
            called.append((ticket, checks[-1]))
    ReadyCheck.objects.bulk_create(checks)
    # An upsert is one plain statement, where `bulk_update` builds a CASE for every row.
    Ticket.objects.bulk_create(
        [ticket for ticket, _ in called],
        update_conflicts=True,
        unique_fields=["player"],
        update_fields=["ready_check", "seat"],
    )
    news.call((ticket.pk, check) for ticket, check in called)


def seat_tables(checks: Mapping[ReadyCheck, Sequence[Ticket]]) -> None:
    """The tickets of each check are in seat order."""
    matches = open_tables([_plan(check, tickets) for check, tickets in checks.items()])
    QueueMatch.objects.bulk_create(QueueMatch(match=match) for match in matches)
    used = UsedTicket.objects.bulk_create(
        UsedTicket(
            match=match,
            player_id=ticket.pk,
            queues=ticket.queues,
            partner_id=ticket.partner_id,
            joined_at=ticket.joined_at,
        )
        for match, tickets in zip(matches, checks.values(), strict=True)
        for ticket in tickets
    )
    check_ids = [check.pk for check in checks]
    Ticket.objects.filter(ready_check__in=check_ids).delete()
    ReadyCheck.objects.filter(pk__in=check_ids).delete()
    news.end_call([one.player_id for one in used])
    refresh_pages(LOBBY)


def discard_tickets(tickets: Collection[Ticket]) -> None:
    """Whoever was called to a table with one of them waits again."""
    player_ids = [ticket.pk for ticket in tickets]
    Ticket.objects.filter(player__in=player_ids).delete()
    if check_ids := {ticket.ready_check_id for ticket in tickets if ticket.ready_check_id}:
        news.end_call(player_ids)
        call_off(check_ids, _NOT_READY())


def call_off(check_ids: Collection[int], why: Message) -> None:
    """The tickets keep the time at which they joined, and so their place."""
    called = Ticket.objects.filter(ready_check__in=check_ids)
    player_ids = list(called.values_list("player", flat=True))
    called.update(ready_check=None, seat=None, has_confirmed=False)
    ReadyCheck.objects.filter(pk__in=check_ids).delete()
    news.end_call(player_ids)
    news.tell(player_ids, why)


def _draw_seats(table: MatchedTable) -> Iterator[tuple[int, int]]:
    sides = _random.sample(table.sides, len(table.sides))
    for seats, players in zip(get_queue(table.queue).sides, sides, strict=True):
        yield from zip(seats, _random.sample(players, len(players)), strict=True)


def _clock_rate(tickets: Sequence[Ticket]) -> float:
    return min(ticket.clock_rate for ticket in tickets)


def _plan(check: ReadyCheck, tickets: Sequence[Ticket]) -> TablePlan:
    queue = get_queue(check.queue)
    return TablePlan(
        queue.game,
        [ticket.player for ticket in tickets],
        queue.options,
        Kind.RANKED,
        title=_RANKED(queue=queue.name),
        clock_rate=_clock_rate(tickets),
    )
