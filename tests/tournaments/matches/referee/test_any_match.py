"""Whatever happens to a match, it ends, and its log alone gives the same state again."""

import json
import random
from contextlib import suppress

import pytest
from msgspec.structs import asdict

from games.refusal import Refusal
from games.registry import all_games
from tests.tournaments.matches.referee.table import Table
from tournaments.matches.journal import decode_entries
from tournaments.matches.referee import bot_turns, commands
from tournaments.matches.referee.apply import replay
from tournaments.matches.referee.deadlines import next_due
from tournaments.matches.referee.state import Kind, Pause


def disturb(table, chance):
    seat = chance.randint(1, table.terms.seats)
    chance.choice(
        [
            lambda: table.outage(chance.randint(3_001, 60_000)),
            lambda: table.do(commands.Hold(True)),
            lambda: table.drop(*range(1, table.terms.seats + 1)),
            lambda: table.reconnect(seat),
            lambda: table.do(commands.Arrive(seat)),
            lambda: table.act(seat, {"type": "back"}),
            lambda: table.wait(chance.randint(0, 60_000)),
            lambda: chance.random() < 0.2 and table.resign(seat),
            lambda: chance.random() < 0.2 and table.do(commands.Remove(seat)),
            lambda: chance.random() < 0.2 and table.do(commands.Cap()),
        ]
    )()


def carry_on(table, chance):
    state = table.state
    movers = [ask.seat for ask in state.asks if not state.seat(ask.seat).bot]
    if Pause.ORGANIZER in state.pauses:
        table.do(commands.Hold(False))
    elif bot_turns.bot_asks(state):
        plan = table.bot_plan()
        table.wait(max(0, plan.at - table.now))
        table.tick()
        table.do(plan.command)
    elif movers and not state.pauses and chance.random() < 0.7:
        table.act(movers[0], chance.choice(table.message(movers[0])["legal"]))
    else:
        table.tick()
        if due := next_due(table.state):
            table.wait(max(0, due.at - table.now))


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.key)
@pytest.mark.parametrize("kind", [Kind.CASUAL, Kind.EVENT])
@pytest.mark.parametrize("seed", range(12))
def test_it_ends_and_replays(game, kind, seed):
    chance = random.Random(seed)
    seats = "".join(chance.choices("ppb", k=chance.randint(2, game.max_seats)))
    absent = [seat for seat in range(1, 6) if chance.random() < 0.1]
    table = Table(game.key, seats, kind, rate=chance.choice([1, 3.7]), absent=absent)
    for _ in range(20_000):
        if table.state.ending:
            break
        with suppress(Refusal):
            (disturb if chance.random() < 0.08 else carry_on)(table, chance)
        json.dumps(table.message(1))

    assert min(table.state.outcome.places) == 1
    times = [entry.match_ms for entry in table.log]
    assert times == sorted(times)
    stored = decode_entries(json.dumps([asdict(entry) for entry in table.log]))
    assert list(replay(table.terms, stored))[-1] == table.state
