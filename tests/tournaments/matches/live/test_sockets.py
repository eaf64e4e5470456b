"""The messages of `/ws/matches/ID/`."""

import asyncio
import json

import pytest
from django.conf import settings
from websockets.exceptions import ConnectionClosed

from config.launcher.locks import wait_until
from tests.support.matches import PASS, StoredTable
from tournaments.core.broadcasts import Subscriptions
from tournaments.matches import append, lobby
from tournaments.matches.live.presence_recorder import PresenceRecorder
from tournaments.matches.models import LogEntry
from tournaments.players.guests import create_guest


def test_opening_the_socket_makes_a_seat_present(web):
    table = StoredTable()
    first = web.sit(table, 1)
    assert (first.first["status"], first.first["seat"]) == ("waiting", 1)
    assert web.sit(table, 2).first["status"] == "playing"
    assert first.next("state", status="playing")["seats"][1]["name"] == table.players[2].name


def test_a_move_is_acknowledged_and_everyone_is_pushed_what_a_fetch_would_give(start_web, time):
    here, there = start_web(), start_web()
    table = StoredTable().start(time)
    viewers = {1: here.sit(table, 1), 2: there.sit(table, 2), None: there.sit(table)}
    message = table.message(1)
    ack = viewers[1].act(message)
    assert ack == {"type": "ack", "id": message["id"], "seq": table.row.head}
    for seat, viewer in viewers.items():
        assert viewer.next("state") == table.state(seat)


def test_two_sockets_on_one_seat_stay_in_step_and_a_new_one_returns_to_it(web, time):
    table = StoredTable().start(time)
    one, other = web.sit(table, 1), web.sit(table, 1)
    one.act(table.message(1))
    assert one.next("state") == other.next("state")
    one.connection.close()
    assert web.sit(table, 1).first == table.state(1)


def test_a_spectator_who_takes_a_seat_is_present_at_once(web):
    table, player = StoredTable(seats="bo"), create_guest()
    client = web.open(f"/ws/matches/{table.id}/", player)
    assert client.next("state")["seat"] is None
    lobby.join_table(player, table.id)
    assert client.next("state", status="playing")["seat"] == 2


@pytest.mark.parametrize(
    ("origin", "seat"), [("http://{host}", 1), ("http://elsewhere.example", None), ("", None)]
)
def test_a_browser_is_known_by_its_session_and_origin(origin, seat, web, client):
    table, session = StoredTable(), client.session
    session["guest_player"] = table.players[1].pk
    session.save()
    headers = {"Cookie": f"{settings.SESSION_COOKIE_NAME}={session.session_key}"}
    if origin:
        headers["Origin"] = origin.format(host=web.host)
    assert web.open(f"/ws/matches/{table.id}/", **headers).next("state")["seat"] == seat


def test_a_seated_player_who_asks_to_spectate_is_sent_what_spectators_are(web, time):
    table = StoredTable().start(time)
    client = web.open(f"/ws/matches/{table.id}/?spectate=1", table.players[1])
    assert client.next("state") == table.state(None)
    assert client.act(table.message(1))["code"] == "not_seated"


def test_anyone_else_is_a_spectator_and_cannot_act(web, time):
    table = StoredTable().start(time)
    path = f"/ws/matches/{table.id}/"
    for client in (web.open(path, Authorization="Bearer wrong"), web.open(path, create_guest())):
        assert client.next("state")["legal"] == []
        assert client.act(table.message(1))["code"] == "not_seated"


@pytest.mark.parametrize("path", ["/ws/matches/aaaaaaaaaaaa/", "/ws/matches/1/", "/ws/"])
def test_an_unknown_address_is_closed_with_a_code(path, web):
    with pytest.raises(ConnectionClosed) as closed:
        web.open(path).next("state")
    assert closed.value.rcvd.code == 4404


def test_a_malformed_message_is_refused_and_changes_nothing(web, time):
    table = StoredTable().start(time)
    client, head, sound = web.sit(table, 1), table.row.head, {"type": "act", **table.message(1)}
    wrong_fields = [
        {"id": None},
        {"id": ""},
        {"id": "x" * 101},
        {"id": "\0"},
        {"turn": 1},
        {"turn": "\0"},
        {"action": "pass"},
        {"action": {"type": ["pass"]}},
        {"action": {**PASS, "extra": "\0"}},
        {"action": {"type": "resign", "really": True}},
        {"action": {"type": "claim", "flower": True}},
        {"action": {"type": "claim", "flower": 10**40}},
        {"type": "dance"},
        {"type": "react", "reaction": ["nice"]},
    ]
    frames = ["", "{", "[]", "null", "[" * 5_000, '{"id": "\\ud800"}', b"\x00"]
    for frame in frames + [json.dumps(sound | fields) for fields in wrong_fields]:
        client.connection.send(frame)
        reply = client.reply()
        assert reply["code"] in ("malformed", "illegal", "stale_turn"), frame
        assert reply["message"]
    assert table.row.head == head
    assert client.act(table.message(1))["type"] == "ack"


def test_the_round_trip_that_the_server_measured_is_logged_as_lag(web, time, monkeypatch):
    monkeypatch.setattr(
        "tournaments.matches.live.round_trip.perf_counter", lambda: time.now_ms() / 1000
    )
    monkeypatch.setattr("tournaments.matches.live.consumer.FIRST_PING_GAP_S", 3_600)
    table = StoredTable().start(time)
    client = web.sit(table, 1)
    for delay_ms in (120, 80, 300):
        ping = client.next("ping")
        time.run(delay_ms)
        client.send(type="pong", n=ping["n"] + 1)
        client.send(type="pong", n=ping["n"])
    client.next("ping")
    client.act(table.message(1))
    assert LogEntry.objects.get(kind="acted").lag_ms == 80


@pytest.mark.parametrize("by", ["broadcast", pytest.param("poll", marks=pytest.mark.slow)])
def test_who_is_connected_is_told_across_processes(start_web, monkeypatch, by):
    if by == "broadcast":
        monkeypatch.setattr(PresenceRecorder, "_show_everywhere", lambda _: asyncio.sleep(0))
    else:
        monkeypatch.setattr(Subscriptions, "tell_other_processes", lambda *_: None)
    here, there = start_web(), start_web()
    table = StoredTable(seats="ppb")
    watcher = here.sit(table, 1)
    assert wait_until(lambda: here.hears(append.group(table.id)), 30)
    leaver = there.sit(table, 2)
    assert "seq" not in watcher.next("presence", connected=[1, 2, 3])
    watcher._unread.clear()
    leaver.connection.close()
    watcher.next("presence", connected=[1, 3])


def test_reactions_reach_everyone_but_not_in_a_flood(start_web, monkeypatch):
    monkeypatch.setattr("tournaments.matches.live.consumer.REACTION_GAP_S", 3_600)
    web, table = start_web(), StoredTable()
    player, spectator = web.sit(table, 1), web.sit(table)
    player.send(type="react", reaction="hello")
    assert spectator.next("reaction") == {"type": "reaction", "seat": 1, "reaction": "hello"}
    player.send(type="react", reaction="hello")
    assert player.reply()["code"] == "too_fast"
    spectator.send(type="react", reaction="hello")
    assert spectator.reply()["code"] == "not_seated"


def test_a_casual_table_waits_for_a_host_whose_last_socket_has_closed(start_web):
    here, there = start_web(), start_web()
    table = StoredTable()
    spectator, one_tab, other_tab = here.sit(table), here.sit(table, 1), there.sit(table, 1)
    one_tab.connection.close()
    assert spectator.next("state", seq=4)["seats"][0]["status"] == "present"
    other_tab.connection.close()
    assert spectator.next("state", seq=5)["seats"][0]["status"] == "expected"
    assert here.sit(table, 2).first["status"] == "waiting"
    assert there.sit(table, 1).first["status"] == "playing"


def test_a_newcomer_is_told_what_has_happened_but_for_others_secrets(web, time):
    table = StoredTable("beesmart", "ppp").start(time)
    for seat in (1, 2):
        table.act(seat, {"type": "place", "tile": 4})
    for seat, last in ((2, "displaced"), (3, "rolled"), (None, "rolled")):
        assert web.sit(table, seat).next("recent")["happened"][-1]["type"] == last
