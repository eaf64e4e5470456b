import pytest

from tournaments.core.nudges import task_sender
from tournaments.core.redis_client import redis_client

GAP_MS = 60_000


@pytest.fixture
def send(services, settings, monkeypatch):
    """Nudges a task, and gives the countdown of each message that this sent to the workers."""
    settings.NUDGE_GAPS_MS = {"merged": GAP_MS}
    task_sender().wait_until_idle()
    redis_client().flushdb()
    sent = []
    monkeypatch.setattr(
        task_sender()._celery, "send_task", lambda *_, countdown, **__: sent.append(countdown)
    )

    def send(*task, times=1):
        sent.clear()
        for _ in range(times):
            task_sender().send_task(*task)
        task_sender().wait_until_idle()
        return sent

    return send


def let_pass(ms):
    (key,) = redis_client().keys("nudged:*")
    redis_client().pexpire(key, redis_client().pttl(key) - ms)


def test_a_lone_nudge_runs_at_once_and_all_that_follow_run_once_after_the_gap(send):
    assert send("merged") == [None]
    assert send("merged", times=50) == [pytest.approx(60, abs=10)]


def test_a_nudge_after_the_waiting_run_has_begun_gets_a_run_of_its_own(send):
    send("merged", times=2)
    let_pass(GAP_MS + 20_000)
    assert send("merged", times=2) == [pytest.approx(40, abs=10)]
    let_pass(2 * GAP_MS)
    assert send("merged") == [None]


def test_other_arguments_and_other_tasks_are_not_merged(send):
    assert send("merged", "one") == [None]
    assert send("merged", "another") == [None]
    assert send("plain", times=3) == [None] * 3
