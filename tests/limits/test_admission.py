"""A crowd that comes all at once waits in line, and those who are in play on."""

import asyncio
import socket
import threading
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import httpx
import psycopg
import pytest
from django.core.signals import request_started
from django.db import OperationalError

from config.launcher.locks import wait_until
from frontend import admission, watching
from frontend.pages.accounts.forms import SignupForm
from tests.support.matches import StoredTable
from tests.support.servers import PATIENCE_S
from tournaments.notices import socket_admission
from tournaments.notices.sockets import TRY_AGAIN
from tournaments.players.tokens import issue_token

CROWD = 2 * admission.AT_ONCE
REFRESH = "X-Refresh: 1\r\n"


class Hall:
    """Requests with the query `?held` stay inside Django until `go_on` is set."""

    def __init__(self, web, sockets):
        self.web, self._sockets = web, sockets
        self.entered, self.go_on = [], threading.Event()

    def hold(self, scope, **_):
        if scope["query_string"] == b"held":
            self.entered.append(scope["path"])
            self.go_on.wait(PATIENCE_S)

    def ask(self, path, method="GET", length=0, headers=""):
        host, port = self.web.host.split(":")
        client = self._sockets.enter_context(socket.create_connection((host, port), PATIENCE_S))
        head = f"{method} {path} HTTP/1.1\r\nHost: {host}\r\nContent-Length: {length}\r\n"
        client.sendall(f"{head}{headers}\r\n".encode())
        return client

    def fill(self):
        """Each asks for another event, and so has a lane of its own."""
        return self.crowd([f"/events/e{n}/" for n in range(CROWD)], admission.AT_ONCE)

    def crowd(self, paths, let_in, headers=""):
        inside = len(self.entered) + let_in
        clients = [self.ask(f"{path}?held", headers=headers) for path in paths]
        assert wait_until(lambda: len(self.entered) >= inside, PATIENCE_S)
        return clients

    def status(self, path):
        url = f"http://{self.web.host}{path}"
        return httpx.get(url, trust_env=False, timeout=PATIENCE_S).status_code


@pytest.fixture
def hall(web, monkeypatch):
    monkeypatch.setattr("tournaments.core.admission.LONGEST_TURN_S", 3600)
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
    assert len(hall.entered) == admission.AT_ONCE
    hall.go_on.set()
    assert all(map(is_answered, clients))


@pytest.mark.parametrize(("headers", "let_in"), [("", admission.TAPS_IN_A_LANE), (REFRESH, 1)])
def test_a_crowd_holds_up_only_those_who_ask_for_the_same(hall, headers, let_in):
    clients = hall.crowd(["/events/e/"] * CROWD, let_in, headers)
    assert hall.status("/events/other/") == 404
    assert len(hall.entered) == let_in
    hall.go_on.set()
    assert all(map(is_answered, clients))


@pytest.mark.parametrize(("rush_s", "turn_s"), [(3600, 0), (0, 3600)])
def test_a_refresh_waits_for_taps_that_came_after_it(hall, monkeypatch, rush_s, turn_s):
    monkeypatch.setattr(admission, "SITS_OUT_A_RUSH_S", rush_s)
    monkeypatch.setattr(admission, "REFRESH_GIVES_WAY_S", turn_s)
    hall.crowd(["/events/tapped/"], 1)
    refresh = hall.ask("/events/refreshed/?held", headers=REFRESH)
    hall.crowd(["/events/later/"], 1)
    assert hall.status("/") == 200
    assert hall.entered == ["/events/tapped/", "/events/later/"]
    hall.go_on.set()
    assert is_answered(refresh)


def test_a_refresh_does_not_wait_for_ever(hall, monkeypatch):
    monkeypatch.setattr(admission, "REFRESH_GIVES_WAY_S", 0.01)
    monkeypatch.setattr(admission, "SITS_OUT_A_RUSH_S", 0.01)
    hall.crowd(["/events/e/"] * CROWD, admission.TAPS_IN_A_LANE)
    assert is_answered(hall.ask("/events/e/", headers=REFRESH))


def test_nothing_is_done_for_a_client_that_has_left_the_line(hall):
    *staying, leaving = hall.fill()
    assert hall.status("/healthz/web") == 200
    leaving.close()
    assert wait_until(lambda: len(hall.web.connections) == len(staying), PATIENCE_S)
    hall.go_on.set()
    assert all(map(is_answered, staying))
    assert hall.status("/") == 200
    assert len(hall.entered) == len(staying)


def test_a_sign_up_whose_browser_hangs_up_midway_is_finished_for_the_second_tap(web, monkeypatch):
    begun, go_on, save = threading.Event(), threading.Event(), SignupForm.save

    def save_slowly(form, request):
        begun.set()
        go_on.wait(PATIENCE_S)
        return save(form, request)

    monkeypatch.setattr(SignupForm, "save", save_slowly)
    token, path = "t" * 32, "/accounts/signup/"
    body = f"csrfmiddlewaretoken={token}&once=1&username=ana&password1=a+field+of+clover"
    headers = {"Cookie": f"csrftoken={token}", "Content-Type": "application/x-www-form-urlencoded"}
    with closing(HTTPConnection(web.host, timeout=PATIENCE_S)) as first:
        first.request("POST", path, body, headers)
        assert begun.wait(PATIENCE_S)
    assert wait_until(lambda: not web.connections, PATIENCE_S)
    web.run(asyncio.sleep(0.05))  # For the hang-up to reach Django, if it is going to.
    go_on.set()

    with httpx.Client(base_url=f"http://{web.host}", trust_env=False, timeout=PATIENCE_S) as second:
        assert second.post(path, content=body, headers=headers).status_code == 302
        assert "You are <strong><bdi>ana" in second.get("/").text


def test_requests_that_are_stuck_hold_up_no_others_for_long(hall, monkeypatch):
    monkeypatch.setattr("tournaments.core.admission.LONGEST_TURN_S", 0.01)
    clients = hall.fill()
    assert hall.status("/") == 200
    assert wait_until(lambda: len(hall.entered) == len(clients), PATIENCE_S)


def test_a_client_that_is_slow_to_send_takes_no_turn(hall):
    for _ in range(CROWD):
        hall.ask("/", "POST", length=10).sendall(b"half")
    assert hall.status("/") == 200


@pytest.fixture
def one_at_a_time(start_web, monkeypatch):
    monkeypatch.setattr(socket_admission, "LET_IN_AT_ONCE", 1)
    return start_web()


def knock(web, player):
    """Asks for a personal socket, and does not wait for the answer."""
    client = socket.create_connection(web.host.split(":"), PATIENCE_S)
    head = [
        "GET /ws/notices/ HTTP/1.1",
        f"Host: {web.host}",
        f"Authorization: Bearer {issue_token(player)}",
        "Connection: Upgrade",
        "Upgrade: websocket",
        "Sec-WebSocket-Version: 13",
        f"Sec-WebSocket-Key: {'A' * 22}==",
    ]
    client.sendall("\r\n".join([*head, "", ""]).encode())
    return client


def test_sockets_wait_to_open_while_those_that_are_open_are_heard(one_at_a_time):
    web, table = one_at_a_time, StoredTable()
    inside, opening = web.sit(table, 1), web.services["socket_admission"].opening
    web.run(opening.acquire())
    with knock(web, table.players[2]):
        assert wait_until(lambda: bool(opening._waiters), PATIENCE_S)
        assert inside.act({})["type"] == "refused"
    assert wait_until(lambda: len(web.connections) == 1, PATIENCE_S)
    web.node._loop.call_soon_threadsafe(opening.release)
    assert web.sit(table).first["type"] == "state"
    assert table.players[2].tokens.get().last_used_at is None, "It had left the line."


def test_a_socket_that_is_stuck_in_opening_holds_up_no_other(one_at_a_time, monkeypatch):
    web, table, asked = one_at_a_time, StoredTable(), threading.Event()
    freed = asyncio.Event()

    async def stuck(scope, _database):
        if b"authorization" in dict(scope["headers"]):
            asked.set()
            await freed.wait()

    monkeypatch.setattr(socket_admission, "socket_identity", stuck)
    with knock(web, table.players[1]):
        assert asked.wait(PATIENCE_S)
        assert web.sit(table).first["type"] == "state"
        web.node._loop.call_soon_threadsafe(freed.set)


def test_without_the_database_the_personal_socket_is_told_to_try_again(web, monkeypatch):
    async def unreachable(*_):
        raise psycopg.OperationalError

    monkeypatch.setattr(socket_admission, "socket_identity", unreachable)
    assert web.open("/ws/notices/").farewell().code == TRY_AGAIN


def test_without_the_database_a_visitor_to_an_event_is_told_to_try_again(web, monkeypatch):
    def unreachable(*_):
        raise OperationalError

    monkeypatch.setattr(watching, "_may_watch_event", unreachable)
    assert web.open("/ws/notices/?watch=event:abc").farewell().code == TRY_AGAIN
