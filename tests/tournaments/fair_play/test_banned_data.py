import pytest
from django.urls import reverse

from tests.tournaments.events.cup import MINUTE_MS, person
from tournaments.core import clock
from tournaments.players.models import Player, User

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time", "nudges")]
ROUTES = ["account-banned-export", "account-banned-delete"]


@pytest.fixture
def proof(client):
    cheat = person("cheat")
    cheat.user.set_password("a long password")
    cheat.user.save()
    Player.objects.filter(pk=cheat.pk).update(banned_at=clock.now(), ban_reason="A program")
    page = client.post("/accounts/login/", {"login": "cheat", "password": "a long password"})
    assert page.text.count(f'value="{page.context["proof"]}"') == len(ROUTES)
    return page.context["proof"]


def test_a_banned_account_takes_its_data_and_deletes_itself_without_signing_in(client, proof):
    export, delete = map(reverse, ROUTES)
    assert client.post(export, {"proof": proof}).json()["account"]["username"] == "cheat"
    assert client.get("/accounts/").status_code == 302
    client.post(delete, {"proof": proof})
    assert not User.objects.exists()
    assert client.post(export, {"proof": proof}).status_code == 403


@pytest.mark.parametrize("route", ROUTES)
def test_a_proof_that_is_altered_or_old_does_nothing(client, proof, time, route):
    assert client.post(reverse(route), {"proof": f"\0{proof}"}).status_code == 403
    time.jump(10 * MINUTE_MS)
    assert client.post(reverse(route), {"proof": proof}).status_code == 403
    assert User.objects.exists()
