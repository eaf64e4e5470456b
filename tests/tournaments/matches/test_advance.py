"""What workers do for a match."""

import pytest

from games.bots import Choice
from games.registry import all_games, get_game
from tests.support.matches import StoredTable
from tournaments.core import clock
from tournaments.matches import play
from tournaments.matches.advance import advance_match
from tournaments.matches.models import LogEntry, Outage
from tournaments.matches.referee.state import Kind
from tournaments.matches.rulings import cap_match, remove_player
from tournaments.matches.verification import differences

pytestmark = pytest.mark.django_db(transaction=True)


def run_until_due(table, time):
    time.run(max(0, clock.to_ms(table.row.due_at) - clock.now_ms()))


@pytest.mark.parametrize("game", [game.key for game in all_games()])
def test_the_due_time_alone_carries_a_match_of_bots_to_its_end(game, time, nudges):
    table = StoredTable(game, "bb", Kind.EVENT)
    while table.row.due_at:
        run_until_due(table, time)
        advance_match(table.id)
        if table.row.head > 25:
            cap_match(table.id)
    assert table.row.result.source == "play"
    assert "timed_out" not in table.kinds
    assert list(differences()) == []


def test_a_bot_waits_out_its_delay_without_holding_the_worker(time, nudges):
    table = StoredTable(seats="pb").start(time)
    nudges.clear()
    table.act(1)
    head = table.row.head
    assert nudges[-1] == ("bots.advance_match", table.id, head)
    advance_match(table.id, head)
    assert (table.row.head, len(nudges)) == (head, 2)
    assert table.row.due_at > clock.now()

    run_until_due(table, time)
    advance_match(table.id, head)
    advance_match(table.id, head)
    assert table.row.head == head + 1
    assert len(nudges) == 2, "A person's deadline needs no countdown."


def broken(perception, chance):
    raise ZeroDivisionError


def cheating(perception, chance):
    return Choice({"type": "win"}, 0)


@pytest.mark.parametrize("bot", [broken, cheating])
def test_a_bot_that_fails_makes_the_default_move_and_is_logged(bot, time, monkeypatch, caplog):
    monkeypatch.setattr(type(get_game("hummingbirds")), "bots", {"easy": bot})
    table = StoredTable(seats="pb").start(time)
    table.act(1)
    advance_match(table.id)
    assert (table.kinds[-1], table.state()["asked"]) == ("timed_out", [1])
    assert f"seat 2 of match {table.id}" in caplog.text


def test_a_worker_fires_a_deadline_only_once_a_later_heartbeat_exists(time):
    table = StoredTable().start(time)
    time.run(7_000)
    time.jump(1_000)
    advance_match(table.id)
    assert table.state()["asked"] == [1]
    time.beat()
    advance_match(table.id)
    assert table.state()["asked"] == [2]


def test_workers_forfeit_nobody_while_the_web_is_down(time):
    playing = StoredTable(kind=Kind.EVENT).start(time)
    waiting = StoredTable(kind=Kind.EVENT)
    went_down = clock.now()
    for _ in range(3):
        time.jump(100_000)
        for table in (playing, waiting):
            advance_match(table.id)
            assert table.state()["paused_by"] == "outage"

    Outage.objects.create(started_at=went_down, ended_at=clock.now())
    time.run(10_000)
    advance_match(playing.id)
    advance_match(waiting.id)
    assert (playing.state()["status"], playing.state()["ms_left"]) == ("playing", 7_000)
    assert (waiting.state()["status"], waiting.state()["ms_left"]) == ("waiting", 120_000)


def test_a_polling_program_counts_as_connected(time):
    table = StoredTable().start(time)
    for _ in range(3):
        time.run(7_500)
        play.attend_match(table.players[2], table.id)
        advance_match(table.id)
    timeouts = LogEntry.objects.filter(kind="timed_out").order_by("seq")
    assert [entry.body["missed"] for entry in timeouts] == [0, 0, 1]


def test_bots_play_on_if_the_last_person_is_removed_during_an_outage(time):
    table = StoredTable(seats="pbb", kind=Kind.EVENT).start(time)
    time.jump(60_000)
    remove_player(table.id, table.players[1].pk)
    assert table.state()["paused_by"] == "outage"
    for _ in range(2):
        time.run(10_000)
        advance_match(table.id)
    assert table.state()["status"] == "playing"
