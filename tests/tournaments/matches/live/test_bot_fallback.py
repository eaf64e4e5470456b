"""No worker runs here, so a bot moves only if the web process steps in."""

import pytest

from tests.support.matches import StoredTable
from tournaments.core import due
from tournaments.matches.models import Match


@pytest.fixture
def table(web, time, nudges):
    """A person has moved, and waits for the bot."""
    table = StoredTable(seats="pb").start(time)
    table.client = web.sit(table, 1)
    assert table.client.act(table.message(1))["type"] == "ack"
    return table


def test_a_bot_that_no_worker_plays_still_answers_a_person(table, time):
    time.run(5_000)
    assert table.client.next("state", asked=[1], turn="3.1")["legal"]


def test_so_it_does_when_a_sweep_has_sent_a_task_that_is_lost(table, web, time):
    time.run(500)
    assert due.lease(Match.objects.all()) == [table.id]
    web.run(web.node.stand_in_for_workers())
    assert table.row.attempts == 0


def test_the_workers_have_a_second_to_do_it_first(table, web, time):
    due_at = table.row.due_at
    time.run(999)
    web.run(web.node.stand_in_for_workers())
    assert (table.row.due_at, table.kinds.count("acted")) == (due_at, 1)


def test_bots_alone_are_left_to_the_workers(web, time, nudges):
    table = StoredTable(seats="bb").start(time)
    web.sit(table)
    time.run(60_000)
    web.run(web.node.stand_in_for_workers())
    assert "acted" not in table.kinds
