import io

import pytest
from django.core.management import call_command
from django.test import Client

from tests.support.racing import race
from tournaments.players.accounts import delete_player
from tournaments.players.models import User

pytestmark = pytest.mark.django_db
PASSWORD = "clover and thyme"


def admin_link():
    call_command("admin_link", stdout=(out := io.StringIO()))
    return out.getvalue().strip()


def claim(link, username):
    return Client().post(link, {"username": username, "password1": PASSWORD})


def test_the_link_makes_an_administrator_once(client):
    link, spare = admin_link(), admin_link()
    assert link.startswith("http://testserver/accounts/administrator/")
    assert client.get(link).status_code == 200

    client.post(link, {"username": "ada", "password1": PASSWORD})

    assert client.get("/admin/").status_code == 200
    assert admin_link() == ""
    for used in (link, spare):
        answer = claim(used, "eve")
        assert (answer.status_code, "has been used" in answer.text) == (410, True)
    assert User.objects.get().username == "ada"


def test_a_wrong_link_says_how_to_get_a_right_one():
    answer = claim(admin_link()[:-3] + "/", "eve")
    assert (answer.status_code, "nectarcup admin_link" in answer.text) == (404, True)
    assert not User.objects.exists()


def test_a_link_expires_after_an_hour_and_says_how_to_get_another(client, time):
    link = admin_link()
    time.jump(59 * 60_000)
    assert client.get(link).status_code == 200
    time.jump(2 * 60_000)
    answer = claim(link, "eve")
    assert "expired" in answer.text
    assert "nectarcup admin_link" in answer.text
    assert not User.objects.exists()
    assert claim(admin_link(), "ada").status_code == 302


def test_a_weak_password_does_not_use_the_link_up(client):
    link = admin_link()
    assert "too short" in client.post(link, {"username": "ada", "password1": "x"}).text
    assert claim(link, "ada").status_code == 302


def test_the_link_promotes_whoever_is_signed_in(client):
    client.force_login(User.objects.create_user("ada"))
    client.post(admin_link())
    assert User.objects.get().is_superuser


def test_an_old_link_stays_dead_after_the_administrator_leaves():
    claim(link := admin_link(), "ada")
    User.objects.update(is_superuser=False)  # From a shell: the site itself keeps its last one.
    delete_player(User.objects.get().player)
    assert claim(link, "eve").status_code == 404
    assert claim(admin_link(), "bea").status_code == 302


@pytest.mark.django_db(transaction=True)
def test_two_at_once_make_one_administrator():
    one, other = admin_link(), admin_link()
    answers = race(lambda: claim(one, "ada"), lambda: claim(other, "bea"))
    assert sorted(answer.status_code for answer in answers) == [302, 410]
    assert User.objects.get().is_superuser
