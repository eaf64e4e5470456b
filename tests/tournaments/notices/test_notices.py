from datetime import timedelta

import psycopg
import pytest
from channels.layers import get_channel_layer

from config.launcher.locks import wait_until
from games.registry import get_game
from tests.support.matches import StoredTable
from tournaments.core import clock
from tournaments.core.channel_layer import DATE_LASTS_MS
from tournaments.core.redis_client import redis_client
from tournaments.matches import lobby
from tournaments.matches.referee.state import Kind
from tournaments.messages import AS_WRITTEN
from tournaments.notices import delivery
from tournaments.notices.models import Notice
from tournaments.notices.outbox import page_group, refresh_pages, send_notices
from tournaments.players.guests import create_guest


def notice(player, text, lasts=timedelta(hours=1)):
    return Notice(
        player=player, kind="news", message=AS_WRITTEN(text=text), expires_at=clock.now() + lasts
    )


def test_a_player_is_told_of_their_table_even_if_they_connect_later(web):
    table = StoredTable(kind=Kind.EVENT)
    told = web.open("/ws/notices/", table.players[2]).next("notice")
    assert (told["kind"], told["facts"]) == ("seated", {"match": table.id, "seat": 2})


def test_a_notice_goes_to_its_own_player_until_it_is_seen_or_expires(web):
    ana, ben = create_guest(), create_guest()
    client = web.open("/ws/notices/", ana)
    send_notices([notice(ben, "Ben's"), notice(ana, "Old", timedelta(0)), notice(ana, "First")])
    first = client.next("notice")
    assert first["text"] == "First"

    client.send(type="seen", id="nonsense")
    client.send(type="seen", id=Notice.objects.get(player=ben).pk)
    client.send(type="seen", id=first["id"])
    assert wait_until(Notice.objects.filter(pk=first["id"], seen_at__isnull=False).exists, 30)
    assert Notice.objects.get(player=ben).seen_at is None
    send_notices([notice(ana, "Second")])
    assert web.open("/ws/notices/", ana).next("notice")["text"] == "Second"


def test_a_page_learns_of_a_change_from_just_before_its_socket_opened(web):
    refresh_pages("event:8")
    get_channel_layer().pubsub.sender.wait_until_idle()
    redis_client().pexpire(f"dated:{page_group('event:8')}", DATE_LASTS_MS - 5000)
    assert 5000 <= web.open("/ws/notices/?watch=event:8").next("last_changed")["ms_ago"] < 40_000


def test_pages_on_one_subject_share_one_subscription_and_are_all_told(web):
    pages = [web.open("/ws/notices/?watch=event:7") for _ in range(3)]
    group = page_group("event:7")
    assert wait_until(lambda: web.services["subscriptions"].count(group) == 3, 30)
    assert wait_until(lambda: web.hears(group), 30)
    assert len(web.layer._groups[group]) == 1
    refresh_pages("event:7")
    assert [page.next("changed") for page in pages] == [{"type": "changed", "watchers": 3}] * 3


def test_a_subject_is_not_reached_by_the_name_of_its_group(web):
    page = web.open("/ws/notices/?watch=event.7&watch=no%20such&watch=lobby")
    assert wait_until(lambda: web.hears(page_group("lobby")), 30)
    assert page.act({})["type"] == "refused"
    assert web.services["subscriptions"].count(page_group("event:7")) == 0


@pytest.fixture
def listeners(web, monkeypatch):
    """Two players with their sockets, who have had a first look and get none in rotation."""
    monkeypatch.setattr(delivery, "POLLED_AT_ONCE", 0)
    ana, ben = create_guest(), create_guest()
    Notice.objects.bulk_create([notice(ana, "Hello"), notice(ben, "Hello")])
    assert wait_until(lambda: web.hears(delivery.NOTICES_GROUP), 30)
    anas, bens = (web.open("/ws/notices/", player) for player in (ana, ben))
    assert anas.next("notice")["text"] == bens.next("notice")["text"] == "Hello"
    return (ana, anas), (ben, bens)


def test_a_broadcast_is_followed_up_only_for_the_players_that_it_names(web, listeners):
    (ana, anas), _ = listeners
    looks = []

    async def note(_database, players):
        looks.append(players)
        return []

    web.services["delivery"]._sources.append(note)
    send_notices([notice(ana, "News")])
    assert anas.next("notice", text="News")
    assert looks[-1] == [ana.pk]


def test_without_a_broadcast_everyones_turn_comes(web, monkeypatch):
    monkeypatch.setattr(delivery, "POLLED_AT_ONCE", 1)
    players = create_guest(), create_guest()
    Notice.objects.bulk_create(notice(player, "Hello") for player in players)
    clients = [web.open("/ws/notices/", player) for player in players]
    assert all(client.next("notice", text="Hello") for client in clients)
    Notice.objects.bulk_create(notice(player, "Unannounced") for player in players)
    assert all(client.next("notice", text="Unannounced") for client in clients)


def test_a_look_that_fails_is_made_again_ahead_of_the_rotation(web, monkeypatch):
    monkeypatch.setattr(delivery, "POLLED_AT_ONCE", 0)
    ana, failures = create_guest(), [psycopg.OperationalError()]
    Notice.objects.bulk_create([notice(ana, "Hello")])
    assert wait_until(lambda: web.hears(delivery.NOTICES_GROUP), 30)

    async def fail_once(_database, _players):
        if failures:
            raise failures.pop()
        return []

    web.services["delivery"]._sources.append(fail_once)
    assert web.open("/ws/notices/", ana).next("notice")["text"] == "Hello"
    assert not failures


def test_a_seat_at_a_casual_table_is_told_ahead_of_the_rotation(listeners):
    (ana, anas), (ben, bens) = listeners
    match = lobby.open_casual_table(ana, get_game("beesmart"), ["me", "open"], {})
    assert anas.next("seated")["match"] == match.pk
    lobby.join_table(ben, match.pk)
    assert bens.next("seated")["match"] == match.pk
