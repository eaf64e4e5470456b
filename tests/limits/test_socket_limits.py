"""How fast a socket may send, and how many one player or address may hold."""

import pytest

from config.launcher.locks import wait_until
from tests.support.matches import StoredTable
from tests.support.servers import PATIENCE_S
from tournaments.core.pubsub import PubSubClient
from tournaments.notices import allowance, socket_counts
from tournaments.notices.sockets import FLOODING, TOO_MANY_SOCKETS


@pytest.fixture
def stopped_bucket(time, monkeypatch):
    monkeypatch.setattr(allowance, "monotonic", lambda: time.now_ms() / 1000)


def replies(client, message, count):
    return [client.act(message).get("code", "ack") for _ in range(count)]


def counts(web, holder, count):
    async def ask():
        return web.services["socket_counts"].count(holder)

    return wait_until(lambda: web.run(ask()) == count, PATIENCE_S)


@pytest.mark.parametrize("clock_rate", [1, 3])
@pytest.mark.usefixtures("stopped_bucket")
def test_a_socket_that_is_too_fast_is_refused_and_then_closed(
    clock_rate, web, time, settings, set_limits
):
    set_limits(socket_messages_a_second=2)
    settings.CLOCK_RATE = clock_rate
    table = StoredTable().start(time)
    client, other, move = web.sit(table, 1), web.sit(table, 2), table.message(1)
    burst = 2 * clock_rate * allowance.BURST_S
    assert replies(client, move, burst) == ["ack"] * burst

    head, refusal = table.row.head, client.act({"id": "r", "action": {"type": "resign"}})
    assert (refusal["id"], refusal["code"], table.row.head) == ("r", "too_fast", head)
    time.run(500)
    assert replies(client, move, clock_rate + 1) == ["ack"] * clock_rate + ["too_fast"]

    for _ in range(burst - 1):
        client.send(type="act", **move)
    assert client.farewell().code == FLOODING
    assert other.act({"id": "r", "action": {"type": "resign"}})["type"] == "ack"


@pytest.mark.usefixtures("stopped_bucket")
def test_refusals_use_the_allowance_up_sooner(web, set_limits):
    set_limits(socket_messages_a_second=2)
    assert replies(web.open("/ws/notices/"), {}, 3) == ["malformed", "malformed", "too_fast"]


@pytest.mark.usefixtures("stopped_bucket")
def test_bursts_with_rests_between_are_no_flood(time):
    bucket = allowance.Allowance(2)
    for _ in range(5):
        assert sum(bucket.take() for _ in range(18)) == 10
        assert not bucket.is_flooded
        time.jump(6000)


@pytest.mark.usefixtures("stopped_bucket")
def test_a_program_may_make_300_moves_a_second_with_a_tenth_refused(time, settings):
    bucket = allowance.Allowance(settings.LIMITS.socket_messages_a_second)
    for _ in range(60):
        assert all(bucket.take() for _ in range(300))
        for _ in range(30):
            bucket.note_refusal()
        time.jump(1000)


def test_a_players_sockets_are_counted_across_processes(start_web, set_limits):
    set_limits(sockets_a_player=3)
    here, there, table = start_web(), start_web(), StoredTable()
    holder = f"player:{table.players[1].pk}"
    first, *_ = here.sit(table, 1), here.sit(table, 1), there.sit(table, 1)
    for web, path in ((here, "/ws/notices/"), (there, f"/ws/matches/{table.id}/")):
        assert counts(web, holder, 3)
        farewell = web.open(path, table.players[1]).farewell()
        assert (farewell.code, "Close some" in farewell.reason) == (TOO_MANY_SOCKETS, True)
    assert there.sit(table, 2).first["seat"] == 2

    first.connection.close()
    assert counts(there, holder, 2)
    assert there.sit(table, 1).first["seat"] == 1


def test_without_redis_each_process_counts_its_own(start_web, set_limits, monkeypatch):
    set_limits(sockets_a_player=1)
    monkeypatch.setattr(socket_counts, "REPORT_EVERY_S", 0.05)
    here, there, table = start_web(), start_web(), StoredTable()
    holder = f"player:{table.players[1].pk}"
    here.sit(table, 1)
    assert counts(there, holder, 1)

    monkeypatch.setattr(PubSubClient, "publish", lambda *_: None)
    monkeypatch.setattr(socket_counts, "REPORT_LASTS_S", 0.1)
    assert counts(there, holder, 0)
    assert there.sit(table, 1).first["seat"] == 1
    assert there.open("/ws/notices/", table.players[1]).farewell().code == TOO_MANY_SOCKETS


def test_strangers_at_one_address_keep_no_player_out(web, set_limits):
    set_limits(sockets_an_address=2)
    table = StoredTable()
    web.sit(table), web.sit(table)
    assert web.open(f"/ws/matches/{table.id}/").farewell().code == TOO_MANY_SOCKETS
    assert web.sit(table, 1).first["seat"] == 1
