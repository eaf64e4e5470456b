from dataclasses import dataclass

import pytest

from tournaments.matches.live.alarm import Alarm


@dataclass
class Timer:
    at_s: float
    ring: object
    is_pending: bool = True

    def cancel(self):
        self.is_pending = False


class Loop:
    """Stands in for the event loop's clock and timers."""

    def __init__(self):
        self.now_s, self.timers, self.rang_at_s = 0, [], []

    def time(self):
        return self.now_s

    def call_at(self, at_s, ring):
        self.timers.append(Timer(at_s, ring))
        return self.timers[-1]

    def run_out(self):
        while pending := [timer for timer in self.timers if timer.is_pending]:
            timer = min(pending, key=lambda timer: timer.at_s)
            self.now_s, timer.is_pending = timer.at_s, False
            timer.ring()
        return self.rang_at_s


@pytest.fixture
def loop(monkeypatch):
    loop = Loop()
    with monkeypatch.context() as patch:
        patch.setattr("asyncio.get_running_loop", lambda: loop)
        loop.alarm = Alarm(lambda: loop.rang_at_s.append(loop.now_s))
    return loop


@pytest.mark.parametrize(
    ("settings_ms", "rings_at_s"),
    [
        ([2000], [2]),
        ([2000, 5000], [5]),
        ([5000, 2000], [2]),
        ([2000, None], []),
        ([2000, None, 3000], [3]),
    ],
)
def test_only_the_last_setting_rings(loop, settings_ms, rings_at_s):
    for after_ms in settings_ms:
        loop.alarm.set(after_ms)
    assert loop.run_out() == rings_at_s


def test_putting_it_back_makes_no_new_timer(loop):
    for after_ms in range(1000, 1100):
        loop.alarm.set(after_ms)
    assert len(loop.timers) == 1


def test_a_closed_alarm_never_rings(loop):
    loop.alarm.set(2000)
    loop.alarm.close()
    loop.alarm.set(1000)
    assert loop.run_out() == []
