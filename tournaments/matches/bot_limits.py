"""Keeps house bots from using up the workers that everyone needs."""

from django.conf import settings
from django.db.models import Exists, OuterRef, Q

from games.refusal import Refusal
from tournaments.core.throttling import wait_after_counting
from tournaments.matches.models import Match, Seat
from tournaments.matches.referee.commands import Tick
from tournaments.matches.referee.state import Kind, State
from tournaments.players.models import Player


def require_room_for_bots(host: Player, *, play_alone: bool) -> None:
    """A person who wants to play a bot is never refused for what others have opened."""
    limits = settings.LIMITS
    is_for_a_person = Q(player=None) | Q(player__bot_level="", has_left=False)
    people = Seat.objects.filter(is_for_a_person, match=OuterRef("pk"))
    alone = Match.objects.filter(~Exists(people), ended_at=None, kind=Kind.CASUAL)
    if alone.filter(host=host).count() >= (most := limits.bot_tables_a_player):
        message = f"Bots are playing alone at {most:,} of your tables. Wait until one has ended."
        raise Refusal("too_many_bot_tables", message)
    if play_alone and alone.count() >= limits.bot_tables_in_all:
        message = "Too many tables of bots are playing now. Take a seat yourself, or try later."
        raise Refusal("too_many_bot_tables", message)


def must_wait(state: State, tick: Tick) -> bool:
    """Counts one turn of a table's bots, and says whether the next is left to the slow sweep.

    Each player's casual tables share one allowance, and those at which nobody is connected
    another. So do events' tables without a person. With one, something is at stake.
    """
    limits, rate = settings.LIMITS, max(1, state.terms.clock_rate)
    here = [str(seat.player) for seat in state.people if seat.number in tick.connected]
    if state.terms.kind.is_competitive:
        if state.people:
            return False
        whose, most = "events", limits.bot_turns_in_events * rate
    elif here:
        whose, most = "-".join(here), limits.bot_turns_a_player * rate
    else:
        whose, most = "nobody", limits.bot_turns_unattended
    return wait_after_counting(f"bot-turns:{whose}", int(most), period_s=1) > 0
