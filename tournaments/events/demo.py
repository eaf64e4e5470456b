"""Gives a new site something to look at. Workers play it all: nothing here makes up a result."""

from collections.abc import Mapping, Sequence
from datetime import timedelta
from itertools import cycle
from typing import Any

from django.db import transaction

from games.contract import Game
from games.registry import all_games
from tournaments.core import clock
from tournaments.events.actions.setup import organizing
from tournaments.events.models import Event
from tournaments.events.settings.terms import Terms
from tournaments.players.identity import player_of_user
from tournaments.players.models import Player, User

HOST = "Nectar Cup demo"
"""Sign-up allows no spaces in a username, so this cannot be anyone's account."""
DESCRIPTION = "A demonstration. The entrants marked as bots are the house's own."
HURRIED = 100
"""The clock rate at which the events that are meant to be over are played."""

_PAST: Sequence[tuple[str, Mapping[str, Any]]] = (
    ("Cup", {"format": "single-elimination"}),
    ("Open", {"format": "swiss", "rounds": 3}),
    ("League", {"format": "round-robin", "table_size": 3}),
)


@transaction.atomic
def seed_demo() -> list[Event]:
    """Adds what is missing, and gives the events that it added."""
    user, _ = User.objects.select_for_update().get_or_create(
        username=HOST, defaults={"is_active": False}
    )
    host, games = player_of_user(user), all_games()
    own = Event.objects.filter(created_by=host)
    added = []
    if not own.exists():
        for game, (title, stage) in zip(games, cycle(_PAST)):
            added.append(_start(host, game, title, stage, clock_rate=HURRIED))
    if not own.filter(ended_at=None).exclude(clock_rate=HURRIED).exists():
        arena = {"format": "arena", "minutes": 120}
        added.append(_start(host, games[own.count() % len(games)], "Arena", arena, clock_rate=1))
    return added


def _start(
    host: Player, game: Game[Any], title: str, stage: Mapping[str, Any], clock_rate: float
) -> Event:
    terms = Terms(
        name=f"Demo: {game.name} {title}",
        game=game,
        stages=[stage],
        starts_at=clock.now() + timedelta(hours=1),
        description=DESCRIPTION,
    )
    event = organizing.create_event(host, terms)
    Event.objects.filter(pk=event.pk).update(clock_rate=clock_rate)
    for level in ("easy", "medium", "hard"):
        organizing.add_bots(host, event.pk, level, 2)
    organizing.start_event(host, event.pk)
    return event
