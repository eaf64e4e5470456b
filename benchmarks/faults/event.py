"""The organizer: `python -m benchmarks.faults.event DEED ARGUMENTS`, with JSON in and out."""

import json
import os
import secrets
import sys
from collections.abc import Callable
from datetime import timedelta

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup()

from django.db import transaction  # noqa: E402 - These need Django to be set up.

from games.registry import get_game  # noqa: E402
from tournaments.core import clock  # noqa: E402
from tournaments.events.actions.entrants.attendance import withdraw_entries  # noqa: E402
from tournaments.events.actions.entrants.entering import join_event  # noqa: E402
from tournaments.events.actions.setup import organizing  # noqa: E402
from tournaments.events.models import EntryPlayer, Event  # noqa: E402
from tournaments.events.settings.terms import Terms  # noqa: E402
from tournaments.players.identity import player_of_user  # noqa: E402
from tournaments.players.models import Player, User  # noqa: E402
from tournaments.players.tokens import issue_token  # noqa: E402

FINALISTS = 4


def _sign_up() -> Player:
    return player_of_user(User.objects.create(username=f"player-{secrets.token_hex(6)}"))


@transaction.atomic
def start(people: int, bots: int, rounds: int, round_cap_s: int | None) -> dict[str, object]:
    """A Swiss keeps everyone at a table through the faults, and a knockout gives one winner."""
    terms = Terms(
        name="Fault test",
        game=get_game("hummingbirds"),
        # Only classic sand runs on match time.
        options={"variant": "classic", "pace": "relaxed"},
        stages=[
            {"format": "swiss", "rounds": rounds, "qualify": FINALISTS},
            {"format": "single-elimination"},
        ],
        starts_at=clock.now() + timedelta(hours=1),
        break_s=0,
        no_show_s=round_cap_s * 3 // 4 if round_cap_s else 600,
        round_cap_s=round_cap_s,
    )
    organizer, players = _sign_up(), [_sign_up() for _ in range(people)]
    event = organizing.create_event(organizer, terms)
    for player in players:
        join_event(player, event.pk)
    organizing.add_bots(organizer, event.pk, "medium", bots)
    organizing.start_event(organizer, event.pk)
    return {"event": event.pk, "tokens": [issue_token(player) for player in players]}


def withdraw_bots(event_id: str) -> None:
    """People resign when they are told to, but a match between bots takes its time."""
    event = Event.objects.get(pk=event_id)
    bots = EntryPlayer.objects.filter(event=event).exclude(player__bot_level="")
    withdraw_entries(event.created_by, event_id, list(bots.values_list("entry", flat=True)))


DEEDS: dict[str, Callable[..., object]] = {"start": start, "withdraw_bots": withdraw_bots}

if __name__ == "__main__":
    print(json.dumps(DEEDS[sys.argv[1]](**json.loads(sys.argv[2]))))
