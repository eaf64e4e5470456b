"""What reaches a house bot when a worker asks it."""

import hashlib
import json
from collections import defaultdict
from dataclasses import asdict

import pytest

from games.registry import get_game
from tests.support.matches import StoredTable
from tournaments.core import clock
from tournaments.matches.advance import advance_match
from tournaments.matches.referee.messages import Nameplate, state_message
from tournaments.matches.referee.state import Kind
from tournaments.matches.store import StoredJournal, read_entries

pytestmark = pytest.mark.django_db(transaction=True)


def sent_to(seat, table):
    """Every message that a person in the seat would have had, each with its game time."""
    names = defaultdict(lambda: Nameplate("", False))
    return [
        (state.game_ms, state_message(table.id, state, seat, names, clock.now_ms()))
        for _, state in StoredJournal(table.id).follow(read_entries(table.id, after=0))
        if state.has_started
    ]


@pytest.mark.parametrize(
    ("key", "options"),
    [
        ("bee-careful", {}),
        ("beesmart", {}),
        ("hummingbirds", {}),
        ("hummingbirds", {"variant": "open-clock"}),
    ],
)
def test_a_bot_gets_what_a_person_in_its_seat_is_sent_and_no_more(key, options, time, monkeypatch):
    game, calls = get_game(key), []
    easy = game.bots["easy"]

    def spy(perception, chance):
        # Only plain data survives this, so no state or timer can be hiding in an object.
        calls.append((table.row.head, json.loads(json.dumps(asdict(perception))), asdict(chance)))
        return easy(perception, chance)

    monkeypatch.setattr(type(game), "bots", {"easy": spy})
    table = StoredTable(key, "bb", Kind.EVENT, **options)
    while len(calls) < 12:
        time.run(max(0, clock.to_ms(table.row.due_at) - clock.now_ms()))
        advance_match(table.id)

    seed, logs = table.row.seed, {seat: sent_to(seat, table) for seat in (1, 2)}
    for head, given, chance in calls:
        seat = given["seat"]
        sent = [(at_ms, message) for at_ms, message in logs[seat] if message["seq"] <= head]
        latest = sent[-1][1]
        asked_ms = min(at_ms for at_ms, message in sent if message["turn"] == latest["turn"])
        assert given == {
            **{field: latest[field] for field in ("seat", "turn", "view", "legal")},
            "since_ms": asked_ms,
            "deadline_ms": asked_ms + latest["ms_total"],
            "memories": [
                {"at_ms": at_ms, "facts": facts}
                for at_ms, message in sent
                for facts in message["happened"]
            ],
        }
        assert seed not in json.dumps(given)
        assert chance == {"seed": hashlib.sha256(f"{seed}/bot/{seat}".encode()).hexdigest()}
    assert {given["seat"] for _, given, _ in calls} == {1, 2}
