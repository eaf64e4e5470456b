"""Runs the bot in docs/programming/api.md as it stands, on the shared site, with no browser."""

import json
import os
import re
import subprocess
import sys
from contextlib import ExitStack

from tests.support.environment import TESTS

# With no house bot to wait for, real time costs nothing, and no move is in a hurry.
CREATE = """
    import json
    from datetime import timedelta
    from games.registry import get_game
    from tournaments.core import clock
    from tournaments.events.actions.setup import organizing
    from tournaments.events.actions.entrants.bot_entries import act_for_bot
    from tournaments.events.models import Event
    from tournaments.events.settings.terms import Terms
    from tournaments.players.bot_accounts import create_bot
    from tournaments.players.identity import player_of_user
    from tournaments.players.models import User

    owner = player_of_user(User.objects.create_user("programmer"))
    bots = dict(create_bot(owner, name) for name in ("Ada's bot", "Alan's bot"))
    for key, options in [("hummingbirds", {"variant": "open-clock"}), ("bee-careful", {"bees": 3})]:
        terms = Terms(
            "Programming contest",
            get_game(key),
            [{"format": "swiss", "rounds": 1, "table_size": 2}],
            clock.now() + timedelta(hours=1),
            options={**options, "pace": "relaxed"},
            visibility="unlisted",
            bot_policy="bots_only",
            no_show_s=3600,
        )
        event = organizing.create_event(owner, terms)
        Event.objects.filter(pk=event.pk).update(clock_rate=1)
        for bot in bots:
            act_for_bot(owner, event.pk, bot.pk, "join")
    print(json.dumps(list(bots.values())))
"""
PLAY = """
    import json
    from config.launcher.locks import wait_until
    from tournaments.events.actions.setup import organizing
    from tournaments.events.models import Event
    from tournaments.matches.models import LogEntry, Seat
    from tournaments.players.bot_accounts import retire_bot
    from tournaments.players.models import Player
    from tournaments.players.tokens import recheck_sockets
    from tournaments.ratings.models import LedgerRow

    owner = Player.objects.get(user__username="programmer")
    events, bots = Event.objects.filter(created_by=owner), list(owner.bots.all())
    for event in events:
        organizing.start_event(owner, event.pk)
    moves = LogEntry.objects.filter(match__seats__player=bots[0], kind="acted", body__has_key="id")
    wait_until(moves.exists, 60)
    bots[0].tokens.update(id=10**9)  # Its sockets are dropped, and its secret still works.
    recheck_sockets()
    rated = LedgerRow.objects.filter(player__in=bots)
    wait_until(lambda: rated.count() == 4 and not events.filter(ended_at=None).exists(), 100, 0.5)
    print(json.dumps({
        "statuses": [event.status for event in events.all()],
        "ranks": [sorted(event.entries.values_list("rank", flat=True)) for event in events],
        "rated": rated.count(),
        "seats": [
            {
                "moves": moves.filter(match=seat.match, seat=seat.number).count(),
                "source": seat.match.result.source,
                "leavers": seat.match.result.leavers,
            }
            for seat in Seat.objects.filter(player__in=bots)
        ],
    }))
    for bot in bots:
        retire_bot(owner, bot.pk)
"""


def test_the_documented_bot_plays_two_events_at_once_through_a_lost_connection(site, tmp_path):
    manual = (TESTS.parent / "docs/programming/api.md").read_text()
    (source,) = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    (tmp_path / "bot.py").write_text(source)
    with ExitStack() as stack:
        programs = []
        for secret in json.loads(site.python(CREATE)):
            program = subprocess.Popen(
                [sys.executable, "bot.py", site.socket_url],
                cwd=tmp_path,
                env={**os.environ, "NECTARCUP_TOKEN": secret, "no_proxy": "*"},
                stderr=subprocess.PIPE,
                text=True,
            )
            programs.append(stack.enter_context(program))
            stack.callback(program.kill)
        report = json.loads(site.python(PLAY))
        last_words = [program.communicate(timeout=60)[1].splitlines()[-1] for program in programs]

    assert (report["statuses"], report["rated"]) == (["finished"] * 2, 4)
    assert all(ranks in ([1, 1], [1, 2]) for ranks in report["ranks"])
    assert [(seat["source"], seat["leavers"]) for seat in report["seats"]] == [("play", [])] * 4
    assert all(seat["moves"] > 0 for seat in report["seats"])
    assert last_words == ["This token is wrong, expired or revoked."] * 2
