"""A crowd that comes all at once waits in line, and those who are in play on."""

import socket
import threading
from contextlib import ExitStack

import httpx
import pytest
from django.core.signals import request_started

from config.launcher.locks import wait_until
from frontend import turns
from tests.support.matches import StoredTable
from tests.support.servers import PATIENCE_S
from tournaments.notices import doorkeeper

CROWD = 3 * turns.AT_ONCE


class Hall:
    """Requests for `/held/…` stay inside Django until `go_on` is set."""

    def __init__(self, web, sockets):
        self.web, self._sockets = web, sockets
        self.entered, self.go_on = [], threading.Event()

    def hold(self, scope, **_):
        if scope["path"].startswith("/held/"):
            self.entered.append(scope["path"])
            self.go_on.wait(PATIENCE_S)

    def ask(self, path, method="GET", length=0):
        host, port = self.web.host.split(":")
        client = self._sockets.enter_context(socket.create_connection((host, port), PATIENCE_S))
        head = f"{method} {path} HTTP/1.1\r\nHost: {host}\r\nContent-Length: {length}\r\n\r\n"
        client.sendall(head.encode())
        return client

    def fill(self):
        clients = [self.ask(f"/held/{number}/") for number in range(CROWD)]
        assert wait_until(lambda: len(self.entered) >= turns.AT_ONCE, PATIENCE_S)
        return clients

    def status(self, path):
        url = f"http://{self.web.host}{path}"
        return httpx.get(url, trust_env=False, timeout=PATIENCE_S).status_code


@pytest.fixture
def hall(web, monkeypatch):
    monkeypatch.setattr(turns, "LONGEST_TURN_S", 3600)
    with ExitStack() as sockets:
        hall = Hall(web, sockets)
        request_started.connect(hall.hold)
        yield hall
        hall.go_on.set()
        request_started.disconnect(hall.hold)


def is_answered(client):
    return client.recv(12) == b"HTTP/1.1 404"


def test_a_crowd_is_served_a_few_at_a_time_and_probes_do_not_wait(hall):
    clients = hall.fill()
    assert hall.status("/healthz/web") == 200
    assert len(hall.entered) == turns.AT_ONCE
    hall.go_on.set()
    assert all(map(is_answered, clients))


def test_nothing_is_done_for_a_client_that_has_left_the_line(hall):
    *staying, leaving = hall.fill()
    assert hall.status("/healthz/web") == 200
    leaving.close()
    assert wait_until(lambda: len(hall.web.connections) == len(staying), PATIENCE_S)
    hall.go_on.set()
    assert all(map(is_answered, staying))
    assert hall.status("/") == 200
    assert len(hall.entered) == len(staying)


def test_requests_that_are_stuck_hold_up_no_others_for_long(hall, monkeypatch):
    monkeypatch.setattr(turns, "LONGEST_TURN_S", 0.01)
    clients = hall.fill()
    assert hall.status("/") == 200
    assert wait_until(lambda: len(hall.entered) == len(clients), PATIENCE_S)


def test_a_client_that_is_slow_to_send_takes_no_turn(hall):
    for _ in range(CROWD):
        hall.ask("/", "POST", length=10).sendall(b"half")
    assert hall.status("/") == 200


def test_sockets_wait_at_the_door_while_those_inside_are_heard(start_web, monkeypatch):
    monkeypatch.setattr(doorkeeper, "LET_IN_AT_ONCE", 1)
    web, table, late = start_web(), StoredTable(), []
    inside, door = web.sit(table, 1), web.services["doorkeeper"].door
    web.run(door.acquire())
    comer = threading.Thread(target=lambda: late.append(web.sit(table)))
    comer.start()
    assert wait_until(lambda: len(web.connections) == 2, PATIENCE_S)
    assert inside.act({})["type"] == "refused"
    assert not late
    web.node._loop.call_soon_threadsafe(door.release)
    comer.join()
    assert late[0].first["type"] == "state"
