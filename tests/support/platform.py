"""A pytest plugin with fixtures for the platform. It is loaded before Django, hence the imports."""

from dataclasses import replace

import pytest


class Time:
    """Stands in for the shared clock, and stands still until it is moved."""

    is_stale = False

    def __init__(self, now_ms):
        self._now_ms = now_ms

    def now_ms(self):
        return self._now_ms

    def correct(self, *_):
        pass

    def jump(self, ms):
        """Time passes with no web process running."""
        self._now_ms += ms

    def beat(self, after_ms=0):
        from tournaments.core import clock
        from tournaments.matches.models import Heartbeat

        beat_at = clock.to_datetime(self._now_ms + after_ms)
        Heartbeat.objects.update_or_create(node="elsewhere", defaults={"beat_at": beat_at})

    def run(self, ms):
        """Time passes while some web process keeps its heartbeat up."""
        self.beat(ms)
        self.jump(ms)


@pytest.fixture
def time(monkeypatch):
    from tournaments.core import clock

    stopped = Time(clock.now_ms())
    monkeypatch.setattr(clock, "shared", stopped)
    return stopped


@pytest.fixture
def nudges(monkeypatch):
    """The tasks that were sent, each as its name and arguments. None of them runs."""
    from tournaments.core.nudges import TaskSender

    sent = []
    monkeypatch.setattr(
        TaskSender, "send_task", lambda _, *task, countdown_s=None: sent.append(task)
    )
    return sent


@pytest.fixture
def set_limits(settings):
    """Changes some fields of `tournaments.core.limits.Limits`, for this process."""

    def change(**limits):
        settings.LIMITS = replace(settings.LIMITS, **limits)

    return change


@pytest.fixture
def start_web(transactional_db, time, monkeypatch):
    """Starts a web server in this process, on the stopped clock. See `tests.support.servers`."""
    from tests.support.servers import web_processes

    with web_processes(monkeypatch) as start:
        yield start


@pytest.fixture
def web(start_web):
    return start_web()
