import gc
import random

import pytest
from django.conf import settings
from django.contrib.auth.hashers import PBKDF2PasswordHasher

from tests.support.environment import SERVICES
from tests.support.site import scratch_folder

LONG = (
    "/packaging/",
    "/test_tournament",
    "/browser/",
    "/test_up",
    "/test_demo",
    "/test_real_workers",
    "/test_markers",
)


@pytest.fixture(scope="session")
def services(pytestconfig):
    """The PostgreSQL and Redis that this process's Django settings name."""
    services = pytestconfig.stash[SERVICES]
    with services.owned(), services.running():
        yield services


@pytest.fixture(scope="session")
def django_db_modify_db_settings(services):
    """Starts the services for the first test that uses the database."""


@pytest.fixture
def scratch():
    """An empty folder that, unlike `tmp_path`, can hold a site's data."""
    with scratch_folder() as path:
        yield path


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """The long files go first, so that no process is left to work through one alone at the end."""
    items.sort(
        key=lambda item: next((n for n, part in enumerate(LONG) if part in item.nodeid), len(LONG))
    )


def pytest_collection_finish():
    """What is imported by now lasts to the end, so the collector need not go over it again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def quick_passwords(monkeypatch):
    """A real hash takes a third of a second, on purpose. A stored one is checked as it is."""
    monkeypatch.setattr(PBKDF2PasswordHasher, "iterations", 1)
    monkeypatch.setattr(PBKDF2PasswordHasher, "must_update", lambda *_: False)


@pytest.fixture(autouse=True)
def plain_rating_defaults(monkeypatch):
    """So that the ratings which tests expect do not change whenever the bots do."""
    monkeypatch.setattr("tournaments.ratings.defaults._from_bot_play", dict)


@pytest.fixture(autouse=True)
def same_luck(request, monkeypatch):
    """A test in this process gets the same dice and seats every time. A running site does not."""
    if not settings.configured:
        return
    from tournaments.matches.models import Match

    luck = random.Random(request.node.nodeid)
    seed_field = Match._meta.get_field("seed")
    monkeypatch.setattr(seed_field, "_get_default", lambda: luck.randbytes(32).hex())
    for module in ("matches.lobby", "ranked.queue.ready_checks", "ranked.ladders.driver"):
        monkeypatch.setattr(f"tournaments.{module}._random", luck)
