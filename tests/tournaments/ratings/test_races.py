"""Real transactions on several connections."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from itertools import permutations
from threading import Event

import pytest
from django.db import connection, transaction

from tests.support.racing import race
from tests.support.rated import correct, decide, finish, members, open_table, rate_all, settle
from tournaments.ratings import ledger
from tournaments.ratings.models import Arrival, Pool, Posting, Rating
from tournaments.ratings.verification import differences

pytestmark = pytest.mark.django_db(transaction=True)
PATIENCE_S = 60


@contextmanager
def uncommitted(work):
    """Another connection does the work, and commits only when the block ends."""
    done, may_commit = Event(), Event()

    def run():
        try:
            with transaction.atomic():
                work()
                done.set()
                assert may_commit.wait(PATIENCE_S), "The block waited for this transaction."
        finally:
            done.set()
            connection.close()

    with ThreadPoolExecutor(1) as thread:
        running = thread.submit(run)
        done.wait()
        try:
            yield
        finally:
            may_commit.set()
            running.result()


def ratings():
    return {rating.player_id: rating.skill for rating in Rating.objects.all()}


def test_results_that_commit_out_of_order_keep_the_order_in_which_they_were_rated():
    players = members("ann", "bob")
    first = finish(players)
    early, late = open_table(players), open_table(players)
    with uncommitted(lambda: settle(decide(early, [1, 2]))):
        correct(late, [2, 1])
    rate_all()
    live = ratings()

    in_order = Posting.objects.order_by("position").values_list("match", flat=True)
    assert list(in_order) == [first.pk, late.pk, early.pk]
    ledger.rebuild_pool(Pool.objects.get().pk)
    assert ratings() == live
    correct(first, [2, 1])
    correct(first, [1, 2])
    assert ratings() == live


def test_a_busy_rater_holds_up_no_result_no_reader_and_no_other_pool():
    players = members("ann", "bob")
    match = finish(players)
    before = ratings()
    settle(decide(match, [2, 1]))

    with uncommitted(rate_all):
        assert ratings() == before
        correct(match, [1, 1])
        assert ratings() == before
        assert finish(players, game="hummingbirds").ledger_rows.count() == 2
    rate_all()

    assert [row.change for row in match.ledger_rows.all()] == [0, 0]
    assert not list(differences())


def test_racing_workers_count_each_match_once():
    players = members("ann", "bob", "cat", "dan")
    matches = [open_table(pair) for pair in permutations(players, 2)]
    results = [decide(match, [1, 2]) for match in matches]
    results += [decide(match, [2, 1]) for match in matches[::3]]

    def work(order):
        for result in order:
            settle(result)
            rate_all()

    orders = (results, results[::-1], results[1::2], results[::-2])
    race(*(partial(work, order) for order in orders))
    rate_all()

    assert sorted(Posting.objects.values_list("position", flat=True)) == list(range(1, 13))
    assert [skill.matches for skill in ratings().values()] == [6] * 4
    assert not Arrival.objects.exists()
    assert not list(differences())
