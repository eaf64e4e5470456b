import time

import pytest
from django.db import connection

from tournaments.core import clock


@pytest.mark.django_db(transaction=True)
def test_a_machine_whose_clock_is_wrong_stamps_by_the_databases(monkeypatch):
    true_time = time.time
    monkeypatch.setattr(clock, "shared", clock.SharedClock())
    monkeypatch.setattr(time, "time", lambda: true_time() + 3_600)
    connection.close()
    connection.ensure_connection()
    assert clock.now_ms() / 1000 == pytest.approx(true_time(), abs=60)


def test_a_slow_reading_does_not_replace_a_quick_one_unless_the_clock_was_stepped(monkeypatch):
    monkeypatch.setattr(time, "time", lambda: 1_000.0)
    shared = clock.SharedClock()
    shared.correct(100.0, 105.0, 100.0)
    shared.correct(200.0, 205.0, 202.0)
    assert shared.now_ms() == 1_005_000
    shared.correct(300.0, 351.0, 302.0)
    assert shared.now_ms() == 1_050_000
