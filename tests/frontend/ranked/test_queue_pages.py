import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from frontend.account_export import everything_about
from tests.support.rated import members
from tests.tournaments.ranked.queue.queueing import DUEL, TEAMS, attend, call, resign, seat
from tournaments.core import clock
from tournaments.players.models import User
from tournaments.ranked.models import RankedHour, ReadyCheck, Ticket
from tournaments.ranked.queue import tickets

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time")]


@pytest.fixture
def ana(client):
    (player,) = members("ana")
    client.force_login(player.user)
    return player


def test_visitors_see_who_waits_with_the_same_queries_however_many(client):
    counts = []
    for names in (["ben"], ["<b>cho", "dee"]):
        for player in members(*names):
            tickets.join_queues(player, ["beesmart-5", TEAMS])
        with CaptureQueriesContext(connection) as queries:
            page = client.get(reverse("ranked")).text
        counts.append(len(queries))
    assert counts[0] == counts[1]
    assert "&lt;b&gt;cho" in page
    assert "Ranked play needs an account" in page
    assert "3 people are waiting" in client.get("/").text


def test_a_mistyped_partner_is_explained_and_kept(client, ana):
    page = client.post(reverse("queue-join"), {"queue": TEAMS, "partner": "benn"}).text
    assert "Check its spelling" in page
    assert 'value="benn"' in page


def test_any_page_keeps_the_ticket_and_shows_the_ready_check(client, ana, time):
    client.post(reverse("queue-join"), {"queue": DUEL})
    time.run(100_000)
    showing = client.get(reverse("watch")).context["showing"]
    assert client.get(reverse("queue-status"), {"showing": showing}).status_code == 204
    assert Ticket.objects.get().seen_at == clock.now()

    call(members("ben"))
    assert "Match found" in client.get(reverse("queue-status"), {"showing": showing}).text
    assert "Match found" in client.post(reverse("queue-confirm", args=[10**30])).text
    check = ReadyCheck.objects.get()
    assert "You are ready" in client.post(reverse("queue-confirm", args=[check.pk])).text


def test_a_result_offers_the_same_queues_again_or_says_why_not(client, ana):
    (ben,) = members("ben")
    tickets.join_queues(ana, ["hummingbirds-4"])
    match = seat([ana, ben])
    attend(match, ana, ben)
    resign(match, ben)
    assert "Queue again" in client.get(reverse("match-result", args=[match.pk])).text
    client.post(reverse("queue-again", args=[match.pk]))
    assert everything_about(ana)["ranked_queue"]["waiting"][0]["queues"] == [DUEL, "hummingbirds-4"]

    client.force_login(ben.user)
    for address in (reverse("ranked"), reverse("match-result", args=[match.pk])):
        page = client.get(address).text
        assert "You left a ranked match" in page
        assert "Queue again" not in page


def test_the_operator_advertises_an_hour(client):
    client.force_login(User.objects.create_superuser("root"))
    add = reverse("admin:ladders_rankedhour_add")
    hour = {"weekday": 4, "starts": "20:00", "minutes": 90, "note": "Teams night"}
    assert "name of a time zone" in client.post(add, hour | {"time_zone": "Lisbon"}).text
    client.post(add, hour | {"time_zone": "Europe/Lisbon"})
    page = client.get(reverse("ranked")).text
    assert "Teams night" in page
    assert RankedHour.objects.get().start_as_of(clock.now()).isoformat() in page
