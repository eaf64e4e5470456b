"""Events of bots on a real site, where nothing but the workers moves them on."""

import json
from itertools import cycle

import pytest

from config.launcher.locks import wait_until
from games.registry import all_games
from tests.support.site import running_site
from tournaments.formats.registry import FORMATS

STAGES = [
    {"format": "swiss", "rounds": 2},
    {"format": "round-robin", "table_size": 3},
    {"format": "single-elimination"},
    {"format": "double-elimination"},
    {"format": "arena", "minutes": 120},
]
GAMES = [game.key for game in all_games()]
EVENTS = [(game, stage) for stage, game in zip(STAGES, cycle(GAMES))]

CREATE = f"""
    from datetime import timedelta
    from games.registry import get_game
    from tournaments.core import clock
    from tournaments.events.actions.setup import organizing
    from tournaments.events.settings.terms import Terms
    from tournaments.players.identity import player_of_user
    from tournaments.players.models import User
    from django.db import transaction

    ann = player_of_user(User.objects.create_user("ann"))
    for game, stage in {EVENTS}:
        with transaction.atomic():
            key, starts_at = stage["format"], clock.now() + timedelta(seconds=2)
            repeats = "weekly" if key == "swiss" else ""
            terms = Terms(key, get_game(game), [stage], starts_at, repeats=repeats)
            event = organizing.create_event(ann, terms)
            organizing.add_bots(ann, event.pk, "easy", 3)
"""
REPORT = """
    import json
    from tournaments.events.models import Event
    from tournaments.matches.models import Result

    print(json.dumps({
        "events": {
            f"{event.game} {event.name}": sorted(event.entries.values_list("rank", flat=True))
            for event in Event.objects.filter(status="finished")
        },
        "to_come": [one.name for one in Event.objects.filter(status="scheduled")],
        "sources": sorted(set(Result.objects.values_list("source", flat=True))),
    }))
"""


@pytest.fixture
def fast_site():
    with running_site(clock_rate=2000) as site:
        yield site
        assert "Traceback" not in site.output, site.output


@pytest.mark.slow
def test_every_format_runs_to_a_winner(fast_site):
    fast_site.python(CREATE)
    wanted = {f"{game} {stage['format']}" for game, stage in EVENTS}
    assert {stage["format"] for stage in STAGES} == FORMATS.keys()
    with fast_site.client() as client:
        wait_until(lambda: client.get("/events/").text.count("Won by") == len(wanted), 180, 1)
    report = json.loads(fast_site.python(REPORT))
    assert report["events"].keys() == wanted
    assert all(len(ranks) == 3 and ranks[0] == 1 for ranks in report["events"].values())
    assert report["to_come"] == ["swiss"]
    assert report["sources"] == ["play"]
    assert "No differences" in fast_site.manage("verify")
