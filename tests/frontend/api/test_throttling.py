import socket
import uuid

import pytest
from django.test import Client

from tests.frontend.api.program import Program, error
from tournaments.core.cache import FallbackCache
from tournaments.core.limits import LIFTED

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True, params=["Redis is up", "Redis is down"])
def _three_a_minute(request, settings, set_limits, time, monkeypatch):
    set_limits(api_requests_a_minute=3)
    time.jump(75_000 - time.now_ms() % 60_000)
    monkeypatch.setattr(FallbackCache, "_avoid_until_s", 0.0)
    cache = {**settings.CACHES["default"], "KEY_PREFIX": uuid.uuid4().hex}
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        if "down" in request.param:
            cache["LOCATION"] = f"redis://127.0.0.1:{held.getsockname()[1]}"
        settings.CACHES = {"default": cache}
        yield


def test_a_player_is_told_how_long_to_wait_and_slows_nobody_else(time):
    ana, ben = Program.guest(), Program.guest("Ben")
    assert [ana.get("games/").status_code for _ in range(3)] == [200] * 3
    refused = ana.get("games/")
    assert (error(refused), refused["Retry-After"]) == ((429, "throttled"), "45")
    assert ben.get("games/").status_code == 200
    time.jump(44_999)
    assert ana.get("games/")["Retry-After"] == "1"
    time.jump(1)
    assert ana.get("games/").status_code == 200


def test_callers_who_are_no_players_share_their_address_whatever_they_claim(set_limits):
    for _ in range(3):
        Program.guest()
    assert Client().get("/api/v1/games/", HTTP_X_FORWARDED_FOR="192.0.2.1").status_code == 429
    assert Client().get("/api/v1/games/", REMOTE_ADDR="192.0.2.1").status_code == 200
    set_limits(api_requests_a_minute=LIFTED)
    assert Program().get("games/").status_code == 200


def test_requests_that_are_turned_away_count_too():
    guest, stranger = Program.guest(), Program("nc_wrong")
    assert [guest.post("events/").status_code for _ in range(4)] == [403, 403, 403, 429]
    assert [stranger.get("games/").status_code, Program().get("me/").status_code] == [401, 401]
    refused = stranger.get("games/")
    assert (error(refused), refused["Retry-After"]) == ((429, "throttled"), "45")
