"""A `World` is slow to build, so several tests share one, each inside its own transaction."""

from contextlib import contextmanager

import pytest
from django.db import transaction

from tests.permissions.markers import Planted
from tests.permissions.world import World
from tests.support.platform import Time
from tournaments.core import clock


@contextmanager
def shared_world(django_db_blocker):
    with django_db_blocker.unblock(), pytest.MonkeyPatch.context() as patch, transaction.atomic():
        patch.setattr(clock, "shared", time := Time(clock.now_ms()))
        yield World(), time
        transaction.set_rollback(True)


@pytest.fixture(scope="module")
def world(django_db_setup, django_db_blocker):
    with shared_world(django_db_blocker) as (built, _):
        yield built


@pytest.fixture(scope="class")
def marked_world(django_db_setup, django_db_blocker):
    """With what `markers.py` has planted in it."""
    with shared_world(django_db_blocker) as (built, time):
        yield built, Planted(built, time)
