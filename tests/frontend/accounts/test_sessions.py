from datetime import timedelta

import pytest
from django.contrib.auth.models import Group, Permission
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import F
from django.test import Client
from django.utils import timezone

from tests.frontend.accounts.visits import PASSWORD, become_guest, sign_up
from tournaments.players.backends import AccountBackend
from tournaments.players.guests import create_guest
from tournaments.players.identity import GUEST_KEY
from tournaments.players.models import User

pytestmark = pytest.mark.django_db
YEAR = timedelta(days=365)


def age_sessions(**span):
    Session.objects.update(expire_date=F("expire_date") - timedelta(**span))


@pytest.mark.parametrize("arrive", [become_guest, sign_up])
@pytest.mark.parametrize("path", ["/", "/api/v1/me/"])
def test_use_renews_a_session_at_most_once_a_day(client, arrive, path):
    arrive(client)
    age_sessions(hours=23)
    before = Session.objects.get().expire_date
    assert "sessionid" not in client.get(path).cookies
    assert Session.objects.get().expire_date == before

    for _ in range(2):
        age_sessions(days=300)
        assert client.get(path).cookies["sessionid"]["max-age"] == YEAR.total_seconds()
        assert Session.objects.get().expire_date > timezone.now() + YEAR - timedelta(minutes=1)
    assert client.get("/accounts/").status_code == 200


def test_a_sign_in_that_was_not_to_last_still_ends_with_the_browser(client):
    User.objects.create_user("ann", password=PASSWORD)
    client.post("/accounts/login/", {"login": "ann", "password": PASSWORD})
    age_sessions(days=2)
    assert client.get("/").cookies["sessionid"]["max-age"] == ""


def test_a_session_that_djangos_own_engine_stored_still_opens(client):
    stored = db.SessionStore()
    stored[GUEST_KEY] = create_guest("Ana").pk
    stored.save()
    client.cookies["sessionid"] = stored.session_key
    assert client.get("/api/v1/me/").json()["player"]["name"] == "Ana"


def test_a_late_answer_to_another_tab_does_not_delete_the_new_cookie(client):
    become_guest(client)
    (other_tab := Client()).cookies["sessionid"] = client.session.session_key
    sign_up(client)
    late = other_tab.get("/accounts/")
    assert (late.status_code, "sessionid" in late.cookies) == (302, False)
    assert client.post("/accounts/logout/").cookies["sessionid"].value == ""


def test_permissions_are_looked_up_only_for_an_account_that_has_some(django_assert_num_queries):
    right, group = Permission.objects.get(codename="moderate"), Group.objects.create(name="Wardens")
    plain, own, member = (User.objects.create(username=name) for name in ("ana", "ben", "cy"))
    own.user_permissions.add(right)
    group.permissions.add(right)
    member.groups.add(group)

    def moderates(user):
        return AccountBackend().get_user(user.pk).has_perm("fair_play.moderate")

    assert (moderates(own), moderates(member)) == (True, True)
    with django_assert_num_queries(1):
        assert not moderates(plain)
