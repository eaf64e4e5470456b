"""Sockets that go silent without closing, behind a proxy that is cut."""

from copy import copy

import pytest

from benchmarks.faults.router import running_router
from config.launcher.locks import wait_until
from tests.support.matches import StoredTable
from tournaments.core import clock
from tournaments.matches.models import Connection, Presence
from tournaments.matches.referee.state import Kind


@pytest.fixture
def hall(web):
    """The same web process, as it is reached through `hall.router`."""
    with running_router([int(web.host.partition(":")[2])]) as router:
        hall = copy(web)
        hall.host, hall.router = f"127.0.0.1:{router.ports[0]}", router
        yield hall


def hurry_until(web, condition):
    """Pings sooner than it would by itself."""

    def is_met():
        web.run(web.node.pings.check())
        return condition()

    assert wait_until(is_met, 30, every_s=0.2)


def connected_players():
    return set(Connection.objects.filter(until=None).values_list("player_id", flat=True))


@pytest.mark.slow
def test_a_table_pauses_as_of_the_cut_and_goes_on_when_its_people_are_back(web, hall, time):
    table = StoredTable(kind=Kind.EVENT).start(time)
    Presence.objects.all().delete()  # These players use sockets.
    watcher = web.sit(table)
    for seat in (1, 2):
        hall.sit(table, seat)
    watcher.next("presence", connected=[1, 2])
    time.run(2_000)
    watcher._unread.clear()
    with hall.router.cut():
        watcher.next("presence", connected=[])
        assert all(one.until < clock.now() for one in Presence.objects.all())
        time.run(180_000)
        watcher.next("state", paused_by="cut_off")
    for seat in (1, 2):
        hall.sit(table, seat)
    assert watcher.next("state", status="playing")["ms_left"] >= 5_000
    assert "timed_out" not in table.kinds


@pytest.mark.slow
def test_a_player_is_connected_while_any_of_their_sockets_answers(web, hall):
    ana, ben = StoredTable().players.values()
    for where, player in ((hall, ana), (hall, ben), (web, ben)):
        where.open("/ws/notices/", player)
    assert wait_until(lambda: connected_players() == {ana.pk, ben.pk}, 30)
    with hall.router.cut():
        hurry_until(web, lambda: connected_players() == {ben.pk})
        heard = Connection.objects.get(player_id=ana.pk).until
        assert heard < clock.now()
    hall.open("/ws/notices/", ben)
    assert wait_until(lambda: Connection.objects.get(player_id=ben.pk).until is None, 30)
    assert Connection.objects.get(player_id=ana.pk).until == heard


@pytest.mark.slow
def test_a_table_does_not_start_while_its_host_is_silent(web, hall):
    table = StoredTable()
    hall.sit(table, 1)
    with hall.router.cut():
        hurry_until(web, lambda: "departed" in table.kinds)
        friend = web.sit(table, 2)
        assert friend.first["status"] == "waiting"
    hall.sit(table, 1)
    friend.next("state", status="playing")


def test_a_page_can_ask_whether_its_line_is_alive(web):
    client = web.open("/ws/notices/")
    client.send(type="ping")
    assert client.next("pong", "refused") == {"type": "pong"}
