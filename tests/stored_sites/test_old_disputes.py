"""A dispute and a call that were stored before disputes outlasted their report."""

from importlib import import_module

import pytest
from django.db import connection

from tests.tournaments.events.cup import refused
from tests.tournaments.events.test_disputes import Board
from tournaments.events.actions.control import calls
from tournaments.events.models import ScoreReport

MIGRATION = import_module("tournaments.events.migrations.0014_lasting_disputes")

pytestmark = [pytest.mark.slow, pytest.mark.django_db, pytest.mark.usefixtures("time")]


def test_a_stored_dispute_still_waits_for_whoever_raised_it():
    board = Board(3)
    board.report(0, 9, 3, 1)
    sent = ScoreReport.objects.get().agreed
    with connection.cursor() as cursor:
        cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")
        cursor.execute("ALTER TABLE events_scorereport ADD disputed_by_id bigint")
        as_stored = "UPDATE events_scorereport SET agreed = '{}', disputed_by_id = %s"
        cursor.execute(as_stored, [board.people[1].pk])
        cursor.execute(MIGRATION.KEEP_DISPUTES)
    assert ScoreReport.objects.get().agreed == sent
    assert refused(board.confirm, 2) == "disputed"
    assert board.confirm(1)


def test_a_stored_call_ends_if_its_match_has():
    ended, playing = Board(2), Board(2)
    made = [calls.call_referee(one.people[0], one.cup.id) for one in (ended, playing)]
    ended.cup.decide(ended.played)
    with connection.cursor() as cursor:
        cursor.execute(MIGRATION.END_OLD_CALLS)
    for call in made:
        call.refresh_from_db()
    assert [call.closed_at is not None for call in made] == [True, False]
