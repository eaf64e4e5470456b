"""The fast write path when things race, stall and fail."""

import asyncio
import os
import signal

import psycopg
import pytest
from django.db import connection, transaction
from websockets.exceptions import ConnectionClosed

from config.launcher.locks import wait_until
from tests.support.matches import StoredTable
from tournaments.core import clock
from tournaments.core.redis_client import redis_client
from tournaments.matches import append, store, wire
from tournaments.matches.live.node import Node
from tournaments.matches.live.room import Room
from tournaments.matches.models import LogEntry, Match, Outage, Result
from tournaments.matches.referee.decide import decide
from tournaments.matches.referee.entries import EntryKind
from tournaments.matches.referee.state import Kind

RESIGN = {"type": "resign"}


@pytest.fixture
def no_broadcasts(monkeypatch):
    monkeypatch.setattr(Room, "_hear", lambda room, message: None)


@pytest.fixture
def deaf(no_broadcasts, monkeypatch):
    """Web processes hear nothing of what others write."""

    async def compare_nothing(node):
        pass

    monkeypatch.setattr(Node, "compare_heads", compare_nothing)


def test_five_claims_from_one_state_on_different_processes_all_stand(deaf, start_web, time):
    processes = [start_web(), start_web()]
    table = StoredTable("beesmart", "ppppp").start(time)
    clients = {seat: processes[seat % 2].sit(table, seat) for seat in range(1, 6)}
    for seat, client in clients.items():
        claim = {"type": "place", "tile": seat}
        client.send(type="act", id="mine", turn=client.first["turn"], action=claim)
    assert [client.reply()["type"] for client in clients.values()] == ["ack"] * 5
    assert table.kinds.count("acted") == 5


def test_a_stale_cache_does_not_refuse_a_legal_move(deaf, web, time):
    table = StoredTable().start(time)
    client = web.sit(table, 2)
    table.act(1)
    assert client.act(table.message(2))["type"] == "ack"


def test_a_lost_broadcast_only_delays(no_broadcasts, web, time):
    table = StoredTable().start(time)
    client = web.sit(table, 2)
    table.act(1)
    assert client.next("state") == table.state(2)


def test_the_winning_move_resent_to_another_process_gives_one_result(deaf, start_web, time):
    here, there = start_web(), start_web()
    table = StoredTable().start(time)
    dropped, again, message = here.sit(table, 2), there.sit(table, 2), table.message(2, RESIGN)
    ack = dropped.act(message)
    dropped.connection.close()
    time.run(60_000)
    assert again.act(message) == ack
    assert Result.objects.count() == 1


def test_a_commit_whose_answer_was_lost_is_acknowledged_and_logged_once(web, time, monkeypatch):
    table = StoredTable().start(time)
    client, fetch, lost = web.sit(table, 1), web.node.database.fetch, []

    async def lose_the_first_answer(sql, parameters=None):
        rows = await fetch(sql, parameters)
        if sql == append.APPEND_SQL and not lost:
            lost.append(rows)
            raise psycopg.OperationalError
        return rows

    monkeypatch.setattr(web.node.database, "fetch", lose_the_first_answer)
    assert client.act(table.message(1))["seq"] == table.row.head
    assert (len(lost), table.kinds.count("acted")) == (1, 1)


def test_a_move_that_cannot_be_settled_is_never_refused(web, time, monkeypatch):
    table = StoredTable().start(time)
    client = web.sit(table, 1)

    async def fail(*_):
        raise psycopg.OperationalError

    monkeypatch.setattr("tournaments.matches.live.consumer.RETRY_S", 0)
    monkeypatch.setattr(web.node.writer, "ask", fail)
    with pytest.raises(ConnectionClosed) as closed:
        client.act(table.message(1))
    assert closed.value.rcvd.code == 1013


def test_moves_go_on_after_the_database_has_cut_every_connection(web, time):
    table = StoredTable().start(time)
    client = web.sit(table, 1)
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
            " WHERE datname = current_database() AND pid <> pg_backend_pid()"
        )
    assert client.act(table.message(1))["type"] == "ack"


def test_the_loser_of_a_conflict_keeps_its_arrival_time(deaf, web, time, monkeypatch):
    table = StoredTable("beesmart").start(time)
    time.run(14_990)
    client, write = web.sit(table, 1), web.node.writer.ask
    table.act(2, {"type": "place", "tile": 2})

    async def write_slowly(*draft):
        time.jump(200)
        return await write(*draft)

    monkeypatch.setattr(web.node.writer, "ask", write_slowly)
    assert client.act(table.message(1, {"type": "place", "tile": 1}))["type"] == "ack"
    entry = LogEntry.objects.get(kind="acted", seat=1)
    assert entry.match_ms - entry.arrived_ms == 200


def draft_for(table):
    command = wire.read_act(table.message(1, {"type": "back"}), table.players[1].pk, clock.now_ms())
    with store.open_journal(table.id) as journal:
        return table.id, decide(journal.state, command, clock.now_ms(), store.read_uptime())


async def append_together(node, drafts):
    appends = (node.writer.ask(draft) for draft in drafts)
    return await asyncio.gather(*appends, return_exceptions=True)


def test_one_bad_row_does_not_fail_its_batch(web, time):
    tables = [StoredTable().start(time) for _ in range(3)]
    drafts = [draft_for(table) for table in tables]
    drafts[1][1].add(EntryKind.BACK, 1, {"unstorable": "\0"})
    outcomes = web.run(append_together(web.node, drafts))
    assert isinstance(outcomes[1], psycopg.DataError)
    assert [table.kinds[-1] for table in tables] == ["back", "woke", "back"]


def test_a_batch_locks_its_matches_in_order_so_that_two_cannot_deadlock(web, time):
    tables = [StoredTable().start(time) for _ in range(8)]
    in_order = list(Match.objects.order_by("pk").values_list("pk", flat=True))
    drafts = sorted(map(draft_for, tables), key=lambda draft: -in_order.index(draft[0]))
    with transaction.atomic():
        Match.objects.select_for_update().get(pk=in_order[3])
        batch = asyncio.run_coroutine_threadsafe(append_together(web.node, drafts), web.node._loop)
        assert wait_until(is_anyone_waiting_for_a_lock, 30)
        free = Match.objects.select_for_update(skip_locked=True).order_by("pk")
        assert [match.pk for match in free] == in_order[3:]
    assert all(batch.result(30))


def is_anyone_waiting_for_a_lock():
    with connection.cursor() as cursor:
        cursor.execute("SELECT FROM pg_locks WHERE NOT granted")
        return cursor.rowcount > 0


def test_people_play_on_across_processes_while_redis_hangs(start_web, time):
    here, there = start_web(), start_web()
    table = StoredTable().start(time)
    first, second = here.sit(table, 1), there.sit(table, 2)
    redis_pid = redis_client().info()["process_id"]
    os.kill(redis_pid, signal.SIGSTOP)
    try:
        assert first.act(table.message(1))["type"] == "ack"
        assert second.next("state")["legal"]
        assert table.act(2, RESIGN)["type"] == "ack"
        assert first.next("state", status="finished")["result"]["places"] == [1, 2]
    finally:
        os.kill(redis_pid, signal.SIGCONT)


def test_broadcasts_arrive_again_after_redis_has_cut_every_connection(start_web, time, monkeypatch):
    monkeypatch.setattr(Node, "compare_heads", lambda node: asyncio.sleep(0))
    web, table = start_web(), StoredTable().start(time)
    client = web.sit(table, 2)
    redis_client().client_kill_filter(_type="pubsub")
    for seat in (1, 2):
        table.act(seat)
        assert client.next("state")["seq"] == table.row.head


def test_the_process_that_holds_a_match_fires_its_deadline(web, time):
    table = StoredTable().start(time)
    time.run(7_499)
    client = web.sit(table, 2)
    time.run(1)
    assert client.next("state")["asked"] == [2]


def test_after_a_restart_the_match_pauses_and_nobody_has_lost_time(start_web, time):
    table = StoredTable(kind=Kind.EVENT).start(time)
    time.run(2_000)
    went_down = clock.now()
    time.jump(90_000)
    web, _ = start_web(), start_web()
    assert Outage.objects.get().started_at == went_down
    assert table.row.due_at == clock.now()

    client = web.sit(table, 1)
    web.tick(table)
    assert client.act(table.message(1))["code"] == "paused"
    time.run(10_000)
    web.tick(table)
    assert client.next("state", status="playing")["ms_left"] == 5_000
