"""Whatever is sent, the answer is a refusal with a code, and nothing changes."""

import json

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from games.refusal import Refusal
from games.registry import all_games
from tests.support.matches import StoredTable
from tests.tournaments.matches.referee.table import Table
from tournaments.core.limits import LIFTED
from tournaments.matches import wire
from tournaments.matches.referee.moves import BACK, RESIGN

AWKWARD = ["", "\0", "\ud800", "a\udfffb", "x" * 101, 2**63, -(10**400), 1e308, 1.0, True, None]
NOT_JSON = [float("nan"), float("inf")]


def nested(levels):
    return json.loads("[" * levels + "]" * levels)


VALUES = st.recursive(
    st.sampled_from([*AWKWARD, *NOT_JSON, nested(30)]) | st.text(max_size=5) | st.integers(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=4,
)
FRAMES = st.text() | st.binary() | VALUES.map(json.dumps)


def thrown(examples):
    return settings(max_examples=examples, deadline=None, derandomize=True, database=None)


def spoiled(sound, legal):
    """The sound message, with one of its fields, or of its action's, made wrong."""

    def with_field(action, key, value):
        return {**action, key: value}

    def is_wrong(action):
        # As text, since 1, 1.0 and True are equal.
        return json.dumps(action) not in map(json.dumps, [*legal, RESIGN, BACK])

    keys = st.sampled_from(sorted({"extra", *(key for action in legal for key in action)}))
    actions = VALUES | st.builds(with_field, st.sampled_from([*legal, RESIGN]), keys, VALUES)
    changes = st.one_of(
        st.fixed_dictionaries({"action": actions.filter(is_wrong)}),
        st.fixed_dictionaries({"turn": VALUES.filter(lambda turn: turn != sound["turn"])}),
        st.fixed_dictionaries({"id": st.sampled_from(AWKWARD)}),
    )
    return changes.map(lambda change: sound | change)


@pytest.mark.parametrize("game", [game.key for game in all_games()])
def test_at_the_referee(game):
    table = Table(game)
    table.wait_until(lambda: table.asked)
    seat, before = table.asked[0], table.state
    seen = table.message(seat)
    sound = {"id": "1", "turn": seen["turn"], "action": seen["legal"][0]}

    @thrown(100)
    @given(spoiled(sound, seen["legal"]) | VALUES)
    def throw(message):
        with pytest.raises(Refusal) as refused:
            table.do(wire.read_act(message, seat, table.now))
        assert refused.value.code in ("malformed", "illegal", "stale_turn")
        assert refused.value.message.encode()

    throw()
    assert (table.state, table.message(seat)) == (before, seen)
    assert table.do(wire.read_act(sound, seat, table.now))[0] == "acted"


def test_at_the_sockets(web, time, set_limits):
    set_limits(socket_messages_a_second=LIFTED)
    table = StoredTable().start(time)
    match, notices = web.sit(table, 1), web.open("/ws/notices/", table.players[1])
    head, sound = table.row.head, {"type": "act", **table.message(1)}
    others = st.fixed_dictionaries(
        {"type": st.sampled_from(["react", "act"]) | VALUES, "reaction": VALUES, "id": VALUES}
    )

    @thrown(100)
    @given(FRAMES | (spoiled(sound, match.first["legal"]) | others).map(json.dumps))
    @example('{"a":' * 3000)
    @example('{"type": "seen", "id": ' + "9" * 5000 + "}")
    @example('{"type": "seen", "id": 1e999}')
    def throw(frame):
        for client in (match, notices):
            client.connection.send(frame)
            reply = client.reply()
            assert reply["code"] in ("malformed", "illegal", "stale_turn")
            assert reply["message"]

    throw()
    for number in AWKWARD:
        match.send(type="pong", n=number)
    assert table.row.head == head
    match.send(**sound)
    assert match.next("ack")["id"] == sound["id"]


def test_json_may_be_nested_so_deep_and_no_deeper(web, time):
    table = StoredTable().start(time)
    client, move = web.sit(table, 1), table.message(1)
    assert "20 levels" in client.act({**move, "extra": nested(20)})["message"]
    assert client.act({**move, "extra": nested(19), "brackets": "[" * 50})["type"] == "ack"
