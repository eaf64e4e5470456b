"""People on their way through the queue."""

from tournaments.core import clock
from tournaments.matches import play
from tournaments.matches.models import Match
from tournaments.ranked.models import Ticket
from tournaments.ranked.queue import ready_checks, tickets
from tournaments.ranked.queue.driver import run_queue

DUEL = "beesmart-2"
TEAMS = "bee-careful-4-teams"


def call(players, queue=DUEL):
    for player in players:
        tickets.join_queues(player, [queue])
    run_queue()


def confirm(*players):
    for player in players:
        ready_checks.confirm(player, Ticket.objects.get(player=player).ready_check_id)
    run_queue()


def seat(players, queue=DUEL):
    call(players, queue)
    confirm(*players)
    return Match.objects.get(ended_at=None, used_tickets__player=players[0])


def attend(match, *players):
    for player in players:
        play.attend_match(player, match.pk)


def resign(match, player):
    message = {"id": "resign", "action": {"type": "resign"}}
    play.play_action(player, match.pk, message, clock.now_ms())


def waiting():
    return {ticket.player for ticket in Ticket.objects.filter(ready_check=None)}


def called():
    return {ticket.player for ticket in Ticket.objects.exclude(ready_check=None)}
