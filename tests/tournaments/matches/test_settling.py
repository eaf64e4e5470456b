import pytest

from tests.support.matches import StoredTable
from tests.support.racing import race
from tournaments.matches.models import Result
from tournaments.matches.referee.state import Kind
from tournaments.matches.settling import settle_result
from tournaments.notices.models import Notice

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def result(time):
    table = StoredTable(kind=Kind.EVENT).start(time)
    table.act(1, {"type": "resign"})
    return table.row.result


def test_a_result_is_passed_on_once_however_often_its_task_runs(result):
    heard = []
    race(*[lambda: settle_result(result.pk, [heard.append])] * 3)
    assert heard == [result]


def test_a_result_stays_due_if_a_listener_fails(result):
    with pytest.raises(ZeroDivisionError):
        settle_result(result.pk, [lambda _: 1 / 0])
    assert Result.objects.get().due_at


def test_nobody_is_called_to_a_table_that_has_ended(result):
    assert Notice.objects.filter(kind="seated", seen_at=None).count() == 2
    settle_result(result.pk, [])
    assert not Notice.objects.filter(seen_at=None).exists()
