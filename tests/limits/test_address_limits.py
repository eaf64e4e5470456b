"""What may come from one address: all of a hall, and not all of a script."""

import re

import pytest
from django.test import Client
from django.urls import reverse

from tests.frontend.api.program import Program, error
from tests.tournaments.events.cup import Cup
from tournaments.core.throttling import Rate
from tournaments.players.addresses import replace_address
from tournaments.players.models import Player, User

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("fresh_counts", "time")]
HALL = 200
PASSWORD = "clover and thyme"
ELSEWHERE = {"REMOTE_ADDR": "192.0.2.7"}


def sign_up(name, **origin):
    return Client(**origin).post("/accounts/signup/", {"username": name, "password1": PASSWORD})


def sign_in(name, password=PASSWORD, **origin):
    return Client(**origin).post("/accounts/login/", {"login": name, "password": password})


def join_url_of(cup):
    return f"/join/{cup.event.join_code}/"


def tries(*paths, browser=None):
    return [(browser or Client()).get(path).status_code for path in paths]


def test_a_hall_gets_in_though_everyone_mistypes_twice(client):
    """Whole sign-ups would be slow, so the limiter is driven directly but for the last."""
    mistakes = ("wrong_passwords_an_address", "wrong_codes_an_address")
    for number in range(HALL):
        name = f"pupil{number}"
        assert client.post("/api/v1/guests/", {"name": name}, "application/json").json()["token"]
        for limit in ("sign_ups_an_address", "sign_ins_an_address", *mistakes, *mistakes):
            assert Rate(limit).take("127.0.0.1"), limit
    assert [sign_up("last").status_code, sign_in("last").status_code] == [302, 302]
    assert tries(join_url_of(Cup())) == [200]


@pytest.mark.parametrize("redis", ["fresh_counts", "frozen_redis"])
def test_guests_by_page_and_by_api_share_one_count(redis, request, set_limits, time):
    request.getfixturevalue(redis)
    set_limits(guests_a_minute=2)
    known, practice = Client(), "/games/beesmart/practice/"
    assert known.post(practice).url.startswith("/matches/")
    Program.guest()

    players, refused = Player.objects.count(), Program().post("guests/", {"name": "Cy"})
    assert (error(refused), refused["Retry-After"]) == ((429, "too_many_guests"), "60")
    assert "Too many new players" in Client().post(practice, follow=True).text
    assert Player.objects.count() == players

    for browser in (known, Client(**ELSEWHERE)):
        assert browser.post(practice).url.startswith("/matches/")
    time.jump(60_000)
    Program.guest()


def test_sign_ups_and_sign_ins_are_counted_by_address_whatever_it_claims(set_limits):
    set_limits(sign_ups_an_address=1, sign_ins_an_address=1)
    claim = {"HTTP_X_FORWARDED_FOR": "192.0.2.9"}
    assert [sign_up("ann").status_code, sign_in("ann").status_code] == [302, 302]
    for refused in (sign_up("bob", **claim), sign_in("ann", **claim)):
        assert (refused.status_code, "Too many tries" in refused.text) == (429, True)
    assert User.objects.count() == 1
    assert sign_up("bob", **ELSEWHERE).status_code == sign_in("ann", **ELSEWHERE).status_code == 302


def test_a_script_that_keeps_signing_in_shuts_only_its_own_account_out(set_limits):
    set_limits(sign_ins_an_address=2)
    sign_up("script")
    sign_up("ann")
    assert [sign_in("script").status_code for _ in range(4)] == [302, 302, 429, 429]
    assert sign_in("ann").status_code == 302


def test_guessing_at_many_accounts_is_slowed_for_the_address_and_shuts_no_hall_out(set_limits):
    set_limits(wrong_passwords_an_address=2, sign_ins_an_address=3)
    for name in ("ann", "dot"):
        sign_up(name)
    assert all("do not match" in sign_in(name, "a guess").text for name in ("bob", "cy"))
    for name in ("eve", "ann", "ann", "ann", "dot"):
        assert "Too many wrong passwords" in sign_in(name, "a guess").text
    assert "Too many wrong passwords" in sign_in("ann").text
    assert sign_in("ann", **ELSEWHERE).status_code == 302
    assert sign_in("dot").status_code == 302


def test_mail_to_addresses_that_anyone_can_type_is_limited(set_limits, client):
    set_limits(resets_an_address=2, resets_an_account=1, email_changes_a_day=1)
    asked = [
        client.post("/accounts/password/reset/", {"email": f"{name}@example.org"}).status_code
        for name in ("ann", "ann", "bob")
    ]
    assert asked == [302, 429, 429]
    client.post("/accounts/signup/", {"username": "ann", "password1": PASSWORD})
    change = {"email": "ann@example.org", "action_add": ""}
    assert [client.post("/accounts/email/", change).status_code for _ in range(2)] == [302, 429]


def test_a_script_that_asks_for_resets_stops_nobody_whose_address_is_confirmed(
    set_limits, client, mailoutbox
):
    set_limits(resets_an_address=1)
    sign_up("ann")
    replace_address(User.objects.get(), "ann@example.org").set_verified()
    asked = [
        client.post("/accounts/password/reset/", {"email": f"{name}@example.org"}).status_code
        for name in ("x", "y", "ann")
    ]
    assert asked == [302, 429, 302]
    link = re.search(r"/accounts/password/reset/key/\S+", mailoutbox[-1].body)[0]
    for _ in range(2):
        Client().post(f"{link[:-1]}wrong/")
    new = dict.fromkeys(["password1", "password2"], "a meadow of thyme")
    assert client.post(client.get(link).url, new).status_code == 302


def test_a_script_without_cookies_learns_no_code_and_shuts_no_hall_out_of_its_own(set_limits):
    set_limits(wrong_codes_an_address=2)
    joined, on_screen, unknown, staff = Cup(), Cup(), Cup(), Client()
    assert tries(*[join_url_of(joined)] * 3, "/join/a%00b/") == [200, 200, 200, 404]
    assert tries(*["/join/000000/"] * 3) == [404, 404, 429]
    assert tries(join_url_of(joined), join_url_of(on_screen)) == [200, 429]

    staff.force_login(on_screen.organizer.user)
    staff.get(reverse("event-join-screen", args=[on_screen.id]))
    assert Client(**ELSEWHERE).get(join_url_of(unknown)).status_code == 200
    assert tries(join_url_of(on_screen), join_url_of(unknown)) == [200, 429]


def test_one_browser_that_keeps_guessing_uses_up_only_its_own_tries(client, set_limits):
    set_limits(wrong_codes_an_address=3, wrong_codes_a_visitor=2)
    held, other = Cup(), Cup()
    paths = [join_url_of(held), *["/join/000000/"] * 4, join_url_of(other), join_url_of(held)]
    assert tries(*paths, browser=client) == [200, 404, 404, 429, 429, 429, 200]
    assert tries(join_url_of(other)) == [200]
