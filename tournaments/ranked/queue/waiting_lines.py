"""Turns tickets into the lines that the matcher reads."""

from collections.abc import Collection, Iterator, Mapping
from datetime import datetime
from statistics import fmean

from tournaments.ranked.models import Ticket
from tournaments.ranked.queue.catalogue import Queue, all_queues
from tournaments.ranked.queue.matcher import Party, WaitingLine
from tournaments.ratings.formula import Parameters
from tournaments.ratings.pools import ratings_of


def ratings_by_queue(
    queues: Collection[Queue], player_ids: Collection[int]
) -> dict[str, dict[int, float]]:
    """One query for each pool, which the table sizes of a game share."""
    pools = {queue.key: (queue.game.key, queue.game.variant(queue.options)) for queue in queues}
    samples = {pools[queue.key]: queue for queue in queues}
    ratings = {pool: ratings_of(one.game, one.options, player_ids) for pool, one in samples.items()}
    return {key: ratings[pool] for key, pool in pools.items()}


def form_lines(tickets: Mapping[int, Ticket], now: datetime) -> list[WaitingLine]:
    waiting = {
        key: {player_id: ticket for player_id, ticket in tickets.items() if key in ticket.queues}
        for key in all_queues()
    }
    full = [queue for key, queue in all_queues().items() if len(waiting[key]) >= queue.seats]
    ratings, newcomer = ratings_by_queue(full, list(tickets)), Parameters().mu

    def party(queue: Queue, members: tuple[Ticket, ...]) -> Party:
        rating = fmean([ratings[queue.key].get(ticket.pk, newcomer) for ticket in members])
        waited = now - max(ticket.joined_at for ticket in members)
        return Party(tuple(ticket.pk for ticket in members), rating, waited.total_seconds())

    return [
        WaitingLine(
            queue.key,
            sides=len(queue.sides),
            side_size=len(queue.sides[0]),
            parties=[party(queue, members) for members in _groups(queue, waiting[queue.key])],
        )
        for queue in full
    ]


def _groups(queue: Queue, waiting: Mapping[int, Ticket]) -> Iterator[tuple[Ticket, ...]]:
    """Someone who has named a partner is in no group until that partner names them too."""
    for ticket in waiting.values():
        partner = waiting.get(ticket.partner_id or 0)
        if not queue.has_teams or ticket.partner_id is None:
            yield (ticket,)
        elif partner and partner.partner_id == ticket.pk and ticket.pk < partner.pk:
            yield ticket, partner
