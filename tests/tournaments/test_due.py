import pytest
from django.db import transaction

from tests.support.matches import StoredTable
from tests.support.racing import race
from tournaments.core import clock, due
from tournaments.matches.models import Match
from workers.schedule import FRESH_FOR, SCHEDULE

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def overdue(time):
    ids = [StoredTable().id for _ in range(6)]
    Match.objects.update(due_at=clock.now())
    time.jump(1_000)
    return ids


def test_under_backlog_sweeps_do_not_queue_the_same_work_every_second(overdue, time, nudges):
    for _ in range(120):
        due.sweep(Match.objects.all(), "bots.advance_match")
        time.jump(1_000)
    assert nudges.count(("bots.advance_match", overdue[0])) == 6


def test_a_sweep_in_batches_queues_each_row_once(overdue, nudges):
    nudges.clear()
    due.sweep_in_batches(Match.objects.all(), "some.task", size=4)
    (_, first), (_, second) = nudges
    assert (len(first), sorted(first + second)) == (4, sorted(overdue))


def test_a_row_that_keeps_failing_is_still_tried_about_once_a_minute(overdue, time):
    Match.objects.update(attempts=100_000)
    assert len(due.lease(Match.objects.all())) == 6
    time.jump(65_000)
    assert len(due.lease(Match.objects.all())) == 6


def test_a_lease_is_bounded_and_sweeps_at_once_share_no_row(overdue):
    first, second = race(*[lambda: due.lease(Match.objects.all(), limit=3)] * 2)
    assert sorted(first + second) == sorted(overdue)


def test_a_sweep_passes_over_a_locked_row(overdue):
    with transaction.atomic():
        Match.objects.select_for_update().get(pk=overdue[0])
        (leased,) = race(lambda: due.lease(Match.objects.all()))
    assert sorted(leased) == sorted(overdue[1:])


def test_work_that_has_only_just_come_due_is_left_to_its_nudge(time):
    StoredTable()
    Match.objects.update(due_at=clock.now())
    assert due.lease(Match.objects.all()) == []


def test_every_tick_expires_and_names_a_real_task():
    from config.celery import app

    app.loader.import_default_modules()
    for entry in SCHEDULE.values():
        assert entry["options"]["headers"][FRESH_FOR]
        assert "expires" not in entry["options"], "That compares two machines' clocks."
        assert entry["task"] in app.tasks
