import socket
import uuid

import pytest

from tournaments.players.limits_cache import LimitsCache


@pytest.fixture
def fresh_counts(settings, services, monkeypatch):
    settings.CACHES = {"default": {**settings.CACHES["default"], "KEY_PREFIX": uuid.uuid4().hex}}
    monkeypatch.setattr(LimitsCache, "_avoid_until_s", 0.0)
    LimitsCache._memory.clear()


@pytest.fixture
def frozen_redis(fresh_counts, settings):
    """It takes connections, and never answers."""
    with socket.create_server(("127.0.0.1", 0)) as silent:
        frozen = {
            "LOCATION": f"redis://127.0.0.1:{silent.getsockname()[1]}",
            "OPTIONS": {"socket_timeout": 0.05, "socket_connect_timeout": 0.05},
        }
        settings.CACHES = {"default": settings.CACHES["default"] | frozen}
        yield
