"""Days on which a player neither challenges nor is challenged."""

from datetime import timedelta
from math import ceil

from games.refusal import Refusal
from tournaments.core import clock
from tournaments.language import counted
from tournaments.players.models import Player
from tournaments.ranked.ladders.changes import changing, involving, own_rung
from tournaments.ranked.ladders.timetable import DAY
from tournaments.ranked.models import Ladder

YEAR = timedelta(days=365)


def days_left(player: Player, ladder: Ladder) -> int:
    """A day that has begun is spent."""
    taken = ladder.vacations.filter(player=player, ends_at__gt=clock.now() - YEAR)
    spent = sum(ceil((one.ends_at - one.starts_at) / DAY) for one in taken)
    return max(0, ladder.vacation_days - spent)


def start_vacation(actor: Player, ladder_id: str, days: int) -> None:
    with changing(ladder_id) as ladder:
        own_rung(actor, ladder)
        now, left = clock.now(), days_left(actor, ladder)
        if ladder.vacations.filter(player=actor, ends_at__gt=now).exists():
            raise Refusal("on_vacation", "You are on vacation already.")
        if ladder.challenges.filter(involving(actor), ended_at=None).exists():
            raise Refusal("challenge_open", "Finish your open challenges before a vacation.")
        if not 1 <= days <= left:
            choice = counted(left, "{n} day", "{n} days")
            raise Refusal("bad_days", f"You have {choice} of vacation to choose from.")
        ladder.vacations.create(player=actor, starts_at=now, ends_at=now + days * DAY)


def end_vacation(actor: Player, ladder_id: str) -> None:
    with changing(ladder_id) as ladder:
        own_rung(actor, ladder)
        ladder.vacations.filter(player=actor, ends_at__gt=clock.now()).update(ends_at=clock.now())
