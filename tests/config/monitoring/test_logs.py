import io
import json
import logging

import pytest
from django.test import Client

from config.launcher.locks import wait_until
from config.monitoring.logs import JsonLines, RouteForPath
from tests.support.matches import StoredTable
from tests.support.servers import PATIENCE_S
from tournaments.matches.live.room import Room


@pytest.fixture
def logged():
    handler = logging.StreamHandler(io.StringIO())
    handler.setFormatter(JsonLines())
    handler.addFilter(RouteForPath())
    logging.root.addHandler(handler)
    yield lambda: [json.loads(line) for line in handler.stream.getvalue().splitlines()]
    logging.root.removeHandler(handler)


@pytest.mark.parametrize("path", ["/claim/hunter2/", "/join/hunter2é/"])
def test_a_secret_link_is_logged_as_its_route(db, logged, path):
    assert Client(enforce_csrf_checks=True).post(path).status_code == 403
    (line,) = logged()
    assert "hunter2" not in json.dumps(line)
    assert path.partition("hunter2")[0] in line["message"]


def test_a_failed_request_names_its_match(db, logged):
    Client(enforce_csrf_checks=True).post("/matches/abcdefgh2345/join/")
    assert [line["match_id"] for line in logged()] == ["abcdefgh2345"]


def test_a_failed_socket_names_its_match(web, time, logged, monkeypatch):
    def fail(*_):
        raise ZeroDivisionError

    table = StoredTable().start(time)
    monkeypatch.setattr(Room, "admit", fail)
    web.open(f"/ws/matches/{table.id}/")
    assert wait_until(logged, PATIENCE_S)
    assert logged()[0]["match_id"] == table.id
    assert "ZeroDivisionError" in logged()[0]["traceback"]
