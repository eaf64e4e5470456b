"""What pages show of the queue."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from tournaments.core import clock
from tournaments.players.models import Player
from tournaments.ranked.models import RankedHour, Ticket
from tournaments.ranked.queue.catalogue import Queue, all_queues
from tournaments.ranked.queue.waiting_lines import ratings_by_queue


@dataclass(frozen=True, slots=True)
class Waiter:
    ticket: Ticket
    rating: float | None


@dataclass(frozen=True, slots=True)
class Occasion:
    starts_at: datetime
    ends_at: datetime
    note: str
    is_on: bool


def who_waits() -> list[tuple[Queue, list[Waiter]]]:
    """Every queue, with the longest wait first."""
    tickets = list(Ticket.objects.select_related("player", "partner").order_by("joined_at", "pk"))
    ratings = ratings_by_queue(all_queues().values(), [ticket.pk for ticket in tickets])
    return [
        (queue, [Waiter(one, ratings[key].get(one.pk)) for one in tickets if key in one.queues])
        for key, queue in all_queues().items()
    ]


def invitations_to(player: Player) -> list[Ticket]:
    """Those that the player has yet to answer."""
    accepted = Ticket.objects.filter(player=player, partner__isnull=False).values("partner")
    inviting = Ticket.objects.filter(partner=player).exclude(player__in=accepted)
    return list(inviting.select_related("player").order_by("joined_at"))


def table_of(player: Player) -> str | None:
    """The id of the running match that the queue has seated them at, unless they have left it."""
    seats = player.seats.filter(match__queue_match__isnull=False, match__ended_at=None)
    return seats.filter(has_left=False).values_list("match", flat=True).first()


def coming_hours() -> list[Occasion]:
    """The ranked hours of the next seven days, the soonest first."""
    now = clock.now()
    starts = [(hour.start_as_of(now), hour) for hour in RankedHour.objects.all()]
    occasions = (Occasion(at, at + hour.length, hour.note, at <= now) for at, hour in starts)
    return sorted(occasions, key=lambda occasion: occasion.starts_at)


def queueing_of(player: Player) -> dict[str, list[Any]]:
    """For the export of a person's data."""
    return {
        "waiting": list(Ticket.objects.filter(player=player).values("queues", "joined_at")),
        "seated": list(player.used_tickets.order_by("pk").values("match", "queues", "joined_at")),
        "missed_ready_checks": list(player.missed_checks.values_list("missed_at", flat=True)),
    }
