from collections.abc import Callable

from celery import shared_task

from tournaments.core.due import sweep
from tournaments.erasure.people import erase_traces
from tournaments.events.actions.entrants.departures import leave_events, withdraw_everywhere
from tournaments.fair_play.closing import close_the_abandoned
from tournaments.fair_play.reports import forget_words
from tournaments.matches.models import Seat
from tournaments.matches.rulings import remove_banned_player, remove_player
from tournaments.notices.models import Notice
from tournaments.players import accounts
from tournaments.players.models import Departure, Player
from tournaments.ranked.bans import follow_ban
from tournaments.ranked.ladders.joining import forget_climber
from tournaments.ranked.queue.tickets import end_queueing, forget_queueing


def give_up_seats(player: Player) -> None:
    for seat in Seat.objects.filter(player=player, has_left=False, match__ended_at=None):
        remove_player(seat.match_id, player.pk)


def lose_seats(player: Player) -> None:
    """An event has dealt with its own tables by now, unless the player had been replaced."""
    for seat in Seat.objects.filter(player=player, match__ended_at=None):
        remove_banned_player(seat.match_id, player.pk)


def close_what_they_left(player: Player) -> None:
    close_the_abandoned()


def delete_notices(player: Player) -> None:
    Notice.objects.filter(player=player).delete()


# From the highest layer down, so that no new seat or notice follows the clearing up.
DEPARTURE_LISTENERS: list[Callable[[Player], None]] = [
    erase_traces,
    forget_climber,
    forget_queueing,
    forget_words,
    leave_events,
    close_what_they_left,
    give_up_seats,
    delete_notices,
]
BAN_LISTENERS: list[Callable[[Player], None]] = [
    follow_ban,
    end_queueing,
    withdraw_everywhere,
    lose_seats,
]
UNBAN_LISTENERS: list[Callable[[Player], None]] = [follow_ban]


@shared_task(name=accounts.DEPARTURE_TASK)
def settle_departure(departure_id: int) -> None:
    accounts.settle_departure(departure_id, DEPARTURE_LISTENERS)


@shared_task(name="events.sweep_departures")
def sweep_departures() -> None:
    sweep(Departure.objects.all(), accounts.DEPARTURE_TASK)
