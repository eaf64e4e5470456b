import uuid

import pytest

from tournaments.players.limits_cache import LimitsCache


@pytest.fixture(autouse=True)
def _mailing_and_unlimited(settings, services, monkeypatch):
    settings.SENDS_MAIL = True
    settings.SITE_URL = "http://cup.example"
    settings.CACHES = {"default": {**settings.CACHES["default"], "KEY_PREFIX": uuid.uuid4().hex}}
    monkeypatch.setattr(LimitsCache, "_avoid_until_s", 0.0)
