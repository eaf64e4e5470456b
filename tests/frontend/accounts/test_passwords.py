import io
from itertools import cycle, islice

import pytest
from django.core.management import call_command
from django.test import Client

from tests.frontend.accounts.visits import (
    NEW_PASSWORD,
    PASSWORD,
    follow_reset_link,
    operator,
    path_in,
    sign_in,
    sign_up,
    signs_in,
)
from tests.support.racing import race
from tournaments.players.bot_accounts import create_bot
from tournaments.players.known_browsers import COOKIE
from tournaments.players.models import Player, User
from tournaments.players.personal_tokens import create_token

pytestmark = pytest.mark.django_db
ADDRESS = "ann@example.org"
TOO_MANY = "Too many wrong passwords"


@pytest.fixture
def ann(client):
    sign_up(client, email=ADDRESS)
    return Player.objects.get()


def works(secret):
    answer = Client().get("/api/v1/me/", headers={"Authorization": f"Bearer {secret}"})
    return answer.status_code == 200


def guess(times, login="ann"):
    return [sign_in(login, "a guess").text for _ in range(times)]


def reset_link():
    call_command("reset_link", "ann", stdout=(out := io.StringIO()))
    return path_in(out.getvalue())


@pytest.mark.parametrize("way", ["page", "reset_link", "admin", "changepassword", "change"])
def test_a_reset_revokes_personal_tokens_and_tells_the_owner(
    client, ann, mailoutbox, monkeypatch, way
):
    secrets = [create_token(ann, name, ["play"]) for name in ("One", "Two")]
    _, bots_secret = create_bot(ann, "Buzz")
    if way == "page":
        Client().post("/accounts/password/reset/", {"email": ADDRESS})
        follow_reset_link(path_in(mailoutbox[-1].body))
    elif way == "reset_link":
        follow_reset_link(reset_link())
    elif way == "admin":
        operator().post(f"/admin/players/user/{ann.user_id}/password/", NEW_PASSWORD)
    elif way == "changepassword":
        monkeypatch.setattr("getpass.getpass", lambda prompt: NEW_PASSWORD["password1"])
        call_command("changepassword", "ann", stdout=io.StringIO())
    else:
        form = {"oldpassword": PASSWORD, "revoke_tokens": "on", **NEW_PASSWORD}
        client.post("/accounts/password/change/", form)

    assert signs_in("ann", NEW_PASSWORD["password1"])
    assert [works(secret) for secret in (*secrets, bots_secret)] == [False, False, True]
    assert mailoutbox[-1].to == [ADDRESS]
    for told in (mailoutbox[-1].body, ann.notices.get().text):
        assert "Your 2 personal tokens have been revoked" in told
        assert "Your bots keep their tokens" in told


def test_a_change_by_someone_who_knows_the_password_keeps_tokens_unless_asked(
    client, ann, mailoutbox
):
    secret = create_token(ann, "One", ["play"])
    assert "Also revoke my personal tokens" in client.get("/accounts/password/change/").text
    client.post("/accounts/password/change/", {"oldpassword": PASSWORD, **NEW_PASSWORD})
    assert works(secret)
    assert "has a new password" in mailoutbox[-1].body


def test_the_count_is_the_accounts_however_it_is_named_or_reached(ann):
    logins = cycle(["ann", "ANN", " ann", "\N{FULLWIDTH LATIN SMALL LETTER A}nn", ADDRESS.upper()])

    def attempt(number, login, password):
        browser = Client(HTTP_HOST=f"localhost:{8000 + number}", REMOTE_ADDR=f"192.0.2.{number}")
        return browser.post("/accounts/login/", {"login": login, "password": password}).text

    for number, login in enumerate(islice(logins, 10)):
        assert "do not match" in attempt(number, login, "a guess")
    assert TOO_MANY in attempt(11, "ann", PASSWORD)
    assert TOO_MANY in attempt(12, ADDRESS, PASSWORD)


def test_a_name_that_nobody_has_is_answered_in_the_same_way(ann):
    for login in ("ann", "nobody"):
        assert [TOO_MANY in page for page in guess(11, login)] == [False] * 10 + [True]


@pytest.mark.django_db(transaction=True)
def test_guesses_that_come_at_once_do_not_slip_past_the_count(ann, set_limits):
    set_limits(wrong_passwords_an_account=2)
    pages = race(*[lambda: guess(1)[0]] * 5)
    assert sum("do not match" in page for page in pages) == 2


@pytest.mark.parametrize(
    ("path", "field"),
    [("/accounts/reauthenticate/", "password"), ("/accounts/password/change/", "oldpassword")],
)
def test_whoever_finds_a_browser_signed_in_cannot_guess_on(client, ann, set_limits, path, field):
    set_limits(wrong_passwords_an_account=2)
    for _ in range(2):
        assert TOO_MANY not in client.post(path, {field: "a guess", **NEW_PASSWORD}).text
    assert TOO_MANY in client.post(path, {field: PASSWORD, **NEW_PASSWORD}).text
    assert TOO_MANY in sign_in().text


def test_the_administrations_forms_give_no_more_guesses(ann):
    staff = operator()
    for _ in range(10):
        staff.post("/admin/login/", {"username": "ann", "password": "a guess"})
    assert TOO_MANY in sign_in().text
    assert staff.post("/admin/password_change/").url == "/accounts/password/change/"


def test_a_guesser_cannot_keep_owners_out_of_a_browser_that_they_have_used(client, ann, set_limits):
    set_limits(wrong_passwords_an_address=5)
    client.post("/accounts/logout/")
    sign_up(client, "bob")
    client.post("/accounts/logout/")
    User.objects.create_user("cy", password=PASSWORD)
    assert not {"ann", "bob"} & set(client.cookies[COOKIE].value.split("."))

    for name, is_known in (("ann", True), ("bob", True), ("cy", False)):
        guess(11, name)
        assert TOO_MANY in sign_in(name).text
        answer = client.post("/accounts/login/", {"login": name, "password": PASSWORD})
        assert (answer.status_code == 302) == is_known
        client.post("/accounts/logout/")


def test_a_reset_lets_the_owner_in_and_whoever_knew_the_old_password_is_a_stranger(client, ann):
    client.post("/accounts/logout/")
    guess(10)
    assert "signed in as ann" in follow_reset_link(reset_link()).text
    assert signs_in("ann", NEW_PASSWORD["password1"])
    guess(10)
    typed = {"login": "ann", "password": NEW_PASSWORD["password1"]}
    assert TOO_MANY in client.post("/accounts/login/", typed).text


def test_a_closed_account_is_told_so_and_gets_no_session(ann):
    User.objects.update(is_active=False)
    answer = sign_in()
    assert answer.url == "/accounts/inactive/"
    assert answer.client.get("/accounts/").status_code == 302
