import pytest
from celery import signals

from config.celery import app
from tournaments.core.nudges import WORKER_ALIVE_KEY, task_sender
from tournaments.core.redis_client import redis_client
from workers.schedule import SCHEDULE


@pytest.fixture
def redis(services):
    task_sender().wait_until_idle()
    redis_client().flushdb()
    yield redis_client()
    redis_client().flushdb()


@pytest.fixture
def tick(redis, monkeypatch):
    """Sends one as beat does, and gives the function with which a worker runs it."""
    app.loader.import_default_modules()
    monkeypatch.setattr(signals.task_prerun, "receivers", [])  # They are for a real worker.
    task = app.tasks["bots.show_life"]
    options = SCHEDULE[task.name]["options"]
    sent = task.apply_async(**options)
    return lambda: task.apply(task_id=sent.id, **options)


def test_a_fresh_tick_runs(redis, tick):
    tick()
    assert redis.exists(WORKER_ALIVE_KEY)


def test_a_tick_is_dropped_once_five_seconds_have_passed_for_redis(redis, tick):
    (key,) = redis.keys("tick:*")
    assert 0 < redis.ttl(key) <= 5
    redis.delete(key)
    tick()
    assert not redis.exists(WORKER_ALIVE_KEY)
