"""A precompiled query gives what the ORM gives. It leans on the insides of Django's compiler."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.db.models import Exists, OuterRef
from django.test.utils import CaptureQueriesContext

from tournaments.core.precompiled import LONGEST_LIST, precompiled
from tournaments.players.models import Player, User

pytestmark = pytest.mark.django_db


def players(ids, besides):
    has_account = Exists(User.objects.filter(player=OuterRef("pk")).exclude(username=besides))
    found = Player.objects.filter(pk__in=ids, deleted_at=None).exclude(name__in=["100%", besides])
    return found.select_related("user").annotate(has_account=has_account).order_by("-pk")


@pytest.fixture
def ids():
    names = ["100%", "O'Hara", *(f"Ana {n}" for n in range(LONGEST_LIST))]
    made = [Player.objects.create(name=name) for name in names]
    made.insert(2, Player.objects.create(name="Ben", user=User.objects.create(username="ben")))
    return [player.pk for player in made]


def test_it_gives_the_same_rows_for_any_arguments(ids):
    read = precompiled(players)
    for length in range(len(ids) + 1):
        for besides in ("O'Hara", "ben", "%s", None):
            ours, usual = read(ids[:length], besides), players(ids[:length], besides)
            assert [(one.pk, one.user, one.has_account) for one in ours] == [
                (one.pk, one.user, one.has_account) for one in usual
            ]


def test_a_list_may_hold_foreign_keys(ids):
    read = precompiled(lambda users: Player.objects.filter(user__in=users))
    assert [one.name for one in read([0, User.objects.get().pk])] == ["Ben"]


def test_it_is_built_once_and_read_each_time(ids):
    built = []

    @precompiled
    def name_of(player_id):
        built.append(player_id)
        return Player.objects.filter(pk=player_id).values_list("name", flat=True)

    with CaptureQueriesContext(connection) as queries:
        assert [name_of(one) for one in (*ids[:2], 10**30)] == [["100%"], ["O'Hara"], []]
    assert (len(built), len(queries)) == (1, 3)


def test_each_thread_reads_through_its_own_connection(ids):
    read = precompiled(players)

    def read_elsewhere():
        try:
            return read(ids[1:2], "")
        finally:
            connection.close()

    assert read(ids[1:2], "")
    with ThreadPoolExecutor(1) as other:
        assert other.submit(read_elsewhere).result() == [], "The rows are not committed."


def test_postgresql_keeps_its_plan_and_other_queries_are_sent_as_usual(ids):
    read = precompiled(lambda one: Player.objects.filter(pk=one).values_list("name", "name", "pk"))
    for _ in range(4):
        assert read(ids[1]) == [("O'Hara", "O'Hara", ids[1])]
    with connection.cursor() as cursor:
        cursor.execute("SET LOCAL application_name = %s", ["Only the usual cursor can send this"])
        cursor.execute(
            "SELECT generic_plans + custom_plans FROM pg_prepared_statements ORDER BY prepare_time"
        )
        assert cursor.fetchall()[-1] == (3,)
