"""A table's first report shares the event's lock, and leaves its version alone."""

from functools import partial
from threading import Barrier

import pytest
from django.db import OperationalError, connection, transaction

from tests.support.racing import elsewhere, outcomes
from tests.tournaments.events.refereeing import look
from tests.tournaments.events.test_disputes import Board
from tournaments.events.actions import over_the_board
from tournaments.events.changes import REFRESH_TASK, changing, hold_still
from tournaments.events.decisions.length import Finish
from tournaments.events.models import ScoreReport
from tournaments.events.reads.cache import version_of

pytestmark = [pytest.mark.usefixtures("time"), pytest.mark.slow]
racing = pytest.mark.django_db(transaction=True)


def impatiently(deed):
    with connection.cursor() as cursor:
        cursor.execute("SET lock_timeout = '200ms'")
    return deed()


@racing
def test_a_first_report_waits_for_a_change_but_not_for_another_table_s_report():
    board = Board(2)
    report = partial(impatiently, partial(board.report, 0, 3, 1))
    with changing(board.cup.id), pytest.raises(OperationalError, match="lock timeout"):
        elsewhere(report)
    with transaction.atomic():
        hold_still(board.cup.id)
        elsewhere(report)
        for deed in (
            partial(board.report, 0, 4, 1),
            partial(board.confirm, 1),
            partial(board.dispute, 1),
            partial(board.enter, 1, 3),
        ):
            with pytest.raises(OperationalError, match="lock timeout"):
                elsewhere(partial(impatiently, deed))
    assert ScoreReport.objects.get().scores == [3, 1]


@racing
@pytest.mark.parametrize(("other", "answer"), [(0, "done"), (1, "already_reported")])
def test_of_two_first_reports_at_a_table_one_is_second(monkeypatch, other, answer):
    board, both_saw_none, report = Board(2), Barrier(2, timeout=20), over_the_board._report

    def in_step(actor, event, seating, sheet):
        if not hasattr(seating.played, "report"):
            both_saw_none.wait()
        return report(actor, event, seating, sheet)

    monkeypatch.setattr(over_the_board, "_report", in_step)
    both = outcomes((board.report, 0, 3, 1), (board.report, other, 4, 1))
    assert both == sorted([answer, "done"])
    assert (board.result, ScoreReport.objects.count()) == (None, 1)


@racing
def test_a_referee_s_entry_leaves_no_report_behind():
    board = Board(2)
    both = outcomes((board.report, 0, 3, 1), (board.enter, 1, 3))
    assert both in (["done", "done"], ["done", "result_changed"])
    assert (board.result.scores, ScoreReport.objects.exists()) == ([1, 3], False)


@pytest.mark.django_db
def test_pages_and_previews_hear_of_a_report_that_raises_no_version(monkeypatch):
    board, nudges = Board(2, rounds=2), []
    board.cup.play_round()
    board.sit()
    monkeypatch.setattr(over_the_board, "nudge", lambda *nudge: nudges.append(nudge))
    assert "not confirmed" not in str(look(board.cup, Finish()).effects.losses)
    before = version_of(board.cup.event)
    board.report(0, 3, 1)
    assert version_of(board.cup.event) == before
    assert nudges == [(REFRESH_TASK, f"event:{board.cup.id}")]
    assert "not confirmed" in str(look(board.cup, Finish()).effects.losses)
