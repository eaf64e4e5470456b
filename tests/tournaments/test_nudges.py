import pytest

from tournaments.core.nudges import courier

GAP_MS = 60_000


@pytest.fixture
def send(services, settings, monkeypatch):
    """Nudges a task, and gives the countdown of each message that this sent to the workers."""
    settings.NUDGE_GAPS_MS = {"merged": GAP_MS}
    courier().wait_until_idle()
    courier().redis.flushdb()
    sent = []
    monkeypatch.setattr(
        courier()._celery, "send_task", lambda *_, countdown, **__: sent.append(countdown)
    )

    def send(*task, times=1):
        sent.clear()
        for _ in range(times):
            courier().send_task(*task)
        courier().wait_until_idle()
        return sent

    return send


def let_pass(ms):
    (key,) = courier().redis.keys("nudged:*")
    courier().redis.pexpire(key, courier().redis.pttl(key) - ms)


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
