import pytest
from django.db import connections
from psycopg_pool import ConnectionPool

from tests.support.matches import StoredTable
from tournaments.core.nudges import WORKER_ALIVE_KEY
from tournaments.core.redis_client import redis_client
from tournaments.matches.models import Match
from tournaments.matches.referee.outcome import Outcome, Source
from tournaments.matches.referee.state import Kind
from tournaments.matches.rulings import remove_player, rule_result
from workers.health import show_life

pytestmark = pytest.mark.django_db

PAGES = ("", "result/", "replay/", "dice/")


def read(client, table, page=""):
    reply = client.get(f"/matches/{table.id}/{page}", follow=True)
    assert reply.status_code == 200
    return reply.content.decode()


def test_no_page_shows_the_seed_before_the_end(client, time):
    table = StoredTable().start(time)
    assert not any(table.row.seed in read(client, table, page) for page in PAGES)
    table.act(1, {"type": "resign"})
    assert table.row.seed in read(client, table, "dice/")


def test_looking_at_the_page_does_not_make_a_seat_present(client):
    client.post("/games/beesmart/play/", follow=True)
    assert Match.objects.get().status == "waiting"


def test_every_page_opens_for_a_match_that_was_never_played(client):
    table = StoredTable(kind=Kind.EVENT, seats="pb")
    remove_player(table.id, table.players[1].pk)
    assert "By walkover" in read(client, table, "replay/")
    assert "drew nothing" in read(client, table, "dice/")
    rule_result(table.id, Outcome(Source.VOID, (1, 1), (0, 0), reason="<b>Wrong</b>"), replaces=1)
    assert "&lt;b&gt;Wrong" in read(client, table)


def test_a_refused_button_leads_back_with_the_reason(client):
    table = StoredTable()
    page = f"http://testserver/matches/{table.id}/"
    reply = client.post(f"{page}join/", headers={"Referer": page}, follow=True)
    assert reply.redirect_chain == [(page, 302)]
    assert "Every seat is taken" in reply.content.decode()
    elsewhere = {"Referer": "http://elsewhere.example/"}
    assert client.post(f"{page}join/", headers=elsewhere).url == "/"


def test_invitations_use_the_sites_own_address(client, settings):
    settings.SITE_URL = "http://hall.test:8000"
    form = {"seat_2": "open", "option_pace": "fast", "audience": "link"}
    page = client.post("/games/beesmart/new/", form, follow=True).content.decode()
    assert f'value="http://hall.test:8000/matches/{Match.objects.get().pk}/"' in page


@pytest.mark.parametrize("path", ["/", "/watch/"])
def test_lists_take_the_same_queries_however_long(path, client, django_assert_num_queries):
    def add_tables():
        StoredTable(seats="po")
        StoredTable(seats="bb")

    add_tables()
    with django_assert_num_queries(100, exact=False) as few:
        client.get(path)
    expected = len(few)
    for _ in range(4):
        add_tables()
    with django_assert_num_queries(expected):
        client.get(path)


def test_health_needs_a_worker(client):
    redis_client().delete(WORKER_ALIVE_KEY)
    assert client.get("/healthz").status_code == 503
    show_life()
    assert client.get("/healthz").json() == {"database": True, "redis": True, "worker": True}


def test_health_is_told_before_the_pool_gives_up(client, monkeypatch, tmp_path):
    monkeypatch.setattr("frontend.health.POOL_WAIT_S", 0.01)
    with ConnectionPool(f"host={tmp_path}", timeout=3600, open=False) as pool:
        monkeypatch.setattr(type(connections["default"]), "pool", pool)
        reply = client.get("/healthz/web")
    assert (reply.status_code, reply.json()) == (503, {"database": False})
