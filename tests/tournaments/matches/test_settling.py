import pytest
from django.db import connection, transaction

from tests.support.matches import StoredTable
from tests.support.racing import race
from tests.support.rated import decide, members, open_table
from tournaments.core import clock, due
from tournaments.matches.append import SETTLE_TASK
from tournaments.matches.models import Result
from tournaments.matches.referee.state import Kind
from tournaments.matches.settling import settle_results
from tournaments.notices.models import Notice
from workers.events import sweep_events

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time")]
racing = pytest.mark.django_db(transaction=True)


@pytest.fixture
def result(time):
    table = StoredTable(kind=Kind.EVENT).start(time)
    table.act(1, {"type": "resign"})
    return table.row.result


@pytest.fixture
def results():
    players = members("ann", "bob")
    return [decide(open_table(players), [1, 2]) for _ in range(5)]


def settle(*listeners):
    settle_results(Result.objects.all(), listeners)


def unsettled():
    return list(Result.objects.exclude(due_at=None))


@racing
def test_a_result_is_passed_on_once_however_often_its_task_runs(result):
    heard = []
    race(*[lambda: settle(heard.extend)] * 3)
    assert heard == [result]


def test_one_task_takes_all_that_is_due_in_batches(results, monkeypatch):
    monkeypatch.setattr(due, "BATCH", 2)
    batches = []
    settle(batches.append)
    assert batches == [results[:2], results[2:4], results[4:]]
    assert not unsettled()


def test_a_result_that_fails_holds_up_no_other_and_is_tried_again_later(results, time, caplog):
    def rename(batch):
        Result.objects.filter(pk__in=[one.pk for one in batch]).update(reason="heard")

    def fail_on_the_third(batch):
        if results[2] in batch:
            connection.cursor().execute("SELECT 1 / 0")

    settle(rename, fail_on_the_third)
    assert unsettled() == list(Result.objects.exclude(reason="heard")) == [results[2]]
    assert caplog.messages == [f"{results[2]} failed, and will be tried again"]
    settle()
    assert unsettled() == [results[2]]
    time.jump(2_000)
    settle()
    assert not unsettled()


@racing
@pytest.mark.slow
def test_a_locked_result_holds_up_no_other(results):
    with transaction.atomic():
        Result.objects.select_for_update().get(pk=results[0].pk)
        race(settle)
    assert unsettled() == results[:1]


def test_a_result_from_a_process_whose_clock_is_ahead_is_settled_at_once(result):
    Result.objects.update(due_at=clock.to_datetime(clock.now_ms() + 50))
    settle()
    assert not unsettled()


def test_the_sweep_sends_one_nudge_for_any_number(
    results, time, nudges, django_capture_on_commit_callbacks
):
    time.jump(1_000)
    with django_capture_on_commit_callbacks(execute=True):
        sweep_events()
        settle()
        sweep_events()
    assert nudges == [(SETTLE_TASK,)]


def test_nobody_is_called_to_a_table_that_has_ended(result):
    assert Notice.objects.filter(kind="seated", seen_at=None).count() == 2
    settle()
    assert not Notice.objects.filter(seen_at=None).exists()


def test_a_notice_about_another_table_stays():
    ann, bob, cat, dan = members("ann", "bob", "cat", "dan")
    hers, theirs, next_one = (open_table(pair) for pair in ([ann, bob], [cat, dan], [ann, cat]))
    Notice.objects.filter(player=dan).update(player=ann)
    for match in (hers, theirs):
        decide(match, [1, 2])
    settle()
    standing = ann.notices.filter(seen_at=None).values_list("path", flat=True)
    assert set(standing) == {theirs.get_absolute_url(), next_one.get_absolute_url()}
