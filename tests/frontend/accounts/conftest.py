import uuid

import pytest

from tournaments.core.cache import FallbackCache


@pytest.fixture(autouse=True)
def _mailing_and_unlimited(settings, services, monkeypatch):
    settings.SENDS_MAIL = True
    settings.SITE_URL = "http://cup.example"
    settings.CACHES = {"default": {**settings.CACHES["default"], "KEY_PREFIX": uuid.uuid4().hex}}
    monkeypatch.setattr(FallbackCache, "_avoid_until_s", 0.0)
