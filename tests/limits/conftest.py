import socket
import uuid

import pytest

from tournaments.core.cache import FallbackCache


@pytest.fixture
def fresh_counts(settings, services, monkeypatch):
    settings.CACHES = {"default": {**settings.CACHES["default"], "KEY_PREFIX": uuid.uuid4().hex}}
    monkeypatch.setattr(FallbackCache, "_avoid_until_s", 0.0)
    FallbackCache._memory.clear()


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
