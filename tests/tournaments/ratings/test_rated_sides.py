from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection

from tests.support.rated import correct, finish, members, open_table
from tournaments.matches.referee.outcome import Source
from tournaments.players.guests import create_guest
from tournaments.ratings import ledger, rated_sides
from tournaments.ratings.models import LedgerRow, Pool, Posting
from tournaments.ratings.verification import differences

pytestmark = pytest.mark.django_db


def whole_ledger():
    return sorted(LedgerRow.objects.values_list("match", "player", "mu_before", "mu", "sigma"))


def postings():
    return sorted(Posting.objects.values_list("match", "sides", "places"))


@pytest.fixture
def history():
    ann, bob, cat, dan = members("ann", "bob", "cat", "dan")
    finish([ann, bob], [2, 1])
    finish([create_guest(), cat, ann], [1, 3, 2])
    finish([ann, bob, cat, dan], [3, 1, 3, 1], game="bee-careful", options={"teams": True})
    correct(open_table([dan, cat, bob]), [1, 3, 2], forfeits=(2,))
    correct(finish([bob, dan]), [1, 1], Source.VOID)
    return ann, bob


def test_a_changed_rule_rates_new_matches_and_leaves_history_alone(history, monkeypatch):
    before = whole_ledger()
    monkeypatch.setattr(rated_sides, "revise", lambda *_: rated_sides.RatedSides())
    finish(history)
    for pool in Pool.objects.all():
        ledger.rebuild_pool(pool.pk)
    assert whole_ledger() == before
    assert not list(differences())


def test_the_upgrade_stores_the_sides_that_the_ledger_rated(history):
    stored, rows = postings(), whole_ledger()
    assert sorted(len(sides) for _, sides, _ in stored) == [0, 2, 2, 2, 2]
    Posting.objects.update(sides=[], places=[])

    migration = import_module("tournaments.ratings.migrations.0004_store_past_sides")
    with connection.schema_editor() as editor:
        migration.store_past_sides(apps, editor)
    for pool in Pool.objects.all():
        ledger.rebuild_pool(pool.pk)

    assert (postings(), whole_ledger()) == (stored, rows)
