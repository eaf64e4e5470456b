import io
import socket

import pytest
from allauth.account.models import EmailAddress
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command
from django.test import Client

from tests.frontend.accounts.visits import (
    NEW_PASSWORD,
    PASSWORD,
    become_guest,
    confirm_password,
    follow_reset_link,
    operator,
    path_in,
    sign_in,
    sign_up,
    signs_in,
)
from tests.support.racing import race
from tests.support.rated import finish, members, open_table
from tournaments.core import throttling
from tournaments.matches.referee.state import Kind
from tournaments.players.accounts import rename_player
from tournaments.players.models import Departure, Player, Token, User
from tournaments.players.tokens import issue_token
from workers.players import settle_departure

pytestmark = pytest.mark.django_db


@pytest.fixture
def closed_port():
    """Held, so that nothing else can listen on it."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


def test_a_name_and_a_password_are_enough(client, mailoutbox):
    assert "signed in as ann" in sign_up(client).text
    assert (User.objects.get().player.name, mailoutbox) == ("ann", [])
    client.post("/accounts/logout/")
    assert client.get("/accounts/").url == "/accounts/login/?next=/accounts/"
    assert signs_in("ANN")


@pytest.mark.parametrize(
    ("form", "complaint"),
    [
        ({"username": "ANN"}, "is taken"),
        ({"username": "\N{FULLWIDTH LATIN SMALL LETTER A}nn"}, "is taken"),
        ({"username": "\N{CYRILLIC SMALL LETTER A}nn"}, "is taken"),
        ({"username": "Daisy"}, "A computer player"),
        ({"username": "b" * 41}, "at most 40"),
        ({"username": "bob@example.org"}, "only letters"),
        ({"username": "bob\0"}, "Null characters"),
        ({"password1": "password"}, "too common"),
        ({"email": "nowhere"}, "valid email"),
        ({"email": "Ann@example.org"}, "Another account"),
    ],
)
def test_a_bad_sign_up_says_why(client, form, complaint, mailoutbox):
    sign_up(Client(), email="ann@example.org")
    Client().post(path_in(mailoutbox[0].body))
    assert complaint in sign_up(client, **{"username": "bob", **form}).text
    assert User.objects.count() == 1


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("other", ["Ann", "\N{CYRILLIC SMALL LETTER A}nn"])
def test_two_who_want_one_name_at_once_make_one_account(other):
    answers = race(lambda: sign_up(Client(), "ann"), lambda: sign_up(Client(), other))
    assert sorted("is taken" in answer.text for answer in answers) == [False, True]
    assert (User.objects.count(), Player.objects.count()) == (1, 1)


@pytest.mark.parametrize(("chosen", "name"), [(None, "ann"), ("Ann of Avon", "Ann of Avon")])
def test_a_guest_who_signs_up_keeps_their_player_and_a_chosen_name(client, chosen, name):
    guest = become_guest(client)
    assert "Sign up and keep them" in client.get(guest.get_absolute_url()).text
    assert "Sign up and keep them" not in Client().get(guest.get_absolute_url()).text
    if chosen:
        client.post("/accounts/", {"name": chosen})
    sign_up(client)
    player = User.objects.get().player
    assert (player.pk, player.name, player.seats.count()) == (guest.pk, name, 1)


def test_a_name_that_an_account_shows_is_nobodys_username(client):
    sign_up(client)
    client.post("/accounts/", {"name": "Dot"})
    assert "is taken" in sign_up(Client(), "Dot").text
    staff, new = operator(), {"username": "dot", **NEW_PASSWORD}
    assert "is taken" in staff.post("/admin/players/user/add/", new).text

    staff.post("/admin/players/user/add/", new | {"username": "eve"})
    assert "is taken" in client.post("/accounts/", {"name": "\N{CYRILLIC SMALL LETTER IE}ve"}).text


def test_a_bad_display_name_changes_nothing(client):
    sign_up(client)
    assert "invisible" in client.post("/accounts/", {"name": "a\u202eb"}).text
    assert Player.objects.get().name == "ann"


def test_an_address_is_confirmed_and_replaced_by_links_on_the_sites_own_address(client, mailoutbox):
    sign_up(client, email="ann@example.org")
    client.post(path_in(mailoutbox[0].body))
    confirm_password(client)
    client.post("/accounts/email/", {"action_add": "", "email": "new@example.org"})
    assert User.objects.get().email == "ann@example.org"

    client.post(link := path_in(mailoutbox[1].body))
    assert list(EmailAddress.objects.values_list("email", "verified")) == [
        ("new@example.org", True)
    ]
    assert signs_in("new@example.org")
    assert "no longer works" in client.get(link).text

    client.post("/accounts/email/", {"action_remove": "", "email": "new@example.org"})
    assert not signs_in("new@example.org")


def test_a_mailed_link_resets_the_password_once(client, mailoutbox):
    sign_up(client, email="ann@example.org")
    Client().post("/accounts/password/reset/", {"email": "ann@example.org"})
    link = path_in(mailoutbox[-1].body)
    assert "signed in as ann" in follow_reset_link(link).text
    assert "no longer works" in follow_reset_link(link).text
    assert (signs_in(), signs_in("ann", NEW_PASSWORD["password1"])) == (False, True)


def test_changing_the_password_signs_other_devices_out(client):
    sign_up(client)
    (other := Client()).force_login(User.objects.get())
    client.post("/accounts/password/change/", {"oldpassword": PASSWORD, **NEW_PASSWORD})
    assert [one.get("/accounts/").status_code for one in (client, other)] == [200, 302]


def test_a_site_without_mail_says_so_and_the_operator_makes_the_link(client, settings):
    settings.SENDS_MAIL = False
    assert "on its way" not in sign_up(client, email="ann@example.org").text
    assert "sends no email" in Client().get("/accounts/password/reset/").text

    call_command("reset_link", "Ann", stdout=(out := io.StringIO()))
    assert "signed in as ann" in follow_reset_link(path_in(out.getvalue())).text
    with pytest.raises(CommandError, match="No account"):
        call_command("reset_link", "bob")


def test_a_mail_server_that_is_down_is_reported_and_loses_nothing(client, settings, closed_port):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", closed_port
    address = {"email": "ann@example.org"}
    for answer in (
        sign_up(client, **address),
        Client().post("/accounts/password/reset/", address, follow=True),
    ):
        assert "could not be sent" in answer.text
        assert "on its way" not in answer.text
    assert signs_in()


def test_forms_that_check_a_password_are_limited_for_each_account(client):
    sign_up(client)
    statuses = [client.post("/accounts/password/change/").status_code for _ in range(6)]
    assert statuses == [200] * 5 + [429]
    assert client.get("/accounts/password/change/").status_code == 200
    sign_up(bob := Client(), "bob")
    assert bob.post("/accounts/password/change/").status_code == 200


@pytest.mark.parametrize("redis_is_up", [True, False])
def test_guessing_is_stopped_for_one_account_only(settings, closed_port, redis_is_up):
    if not redis_is_up:
        location = f"redis://127.0.0.1:{closed_port}"
        settings.CACHES = {"default": {**settings.CACHES["default"], "LOCATION": location}}
    sign_up(Client(), "ann")
    sign_up(Client(), "bob")
    for _ in range(10):
        assert "do not match" in sign_in("ann", "a guess").text
    assert "Too many wrong passwords" in sign_in("ann").text
    assert signs_in("bob")
    # Another process has a memory of its own, and learns of the guesses only through Redis.
    throttling._memory().reset()
    assert signs_in("ann") != redis_is_up


def test_the_administration_signs_in_through_the_same_limits(client):
    assert client.get("/admin/", follow=True).request["PATH_INFO"] == "/accounts/login/"


def test_the_export_has_my_data_and_no_secret_and_nobody_else(client):
    sign_up(client, email="ann@example.org")
    ann = Player.objects.get()
    match = finish([ann, *members("robert")])
    issue_token(ann)

    answer = client.get("/accounts/export/")
    data = answer.json()
    assert answer["Content-Disposition"].startswith("attachment")
    assert data["account"]["email_addresses"] == [{"email": "ann@example.org", "verified": False}]
    assert [(one["id"], one["place"]) for one in data["matches"]] == [(match.pk, 1)]
    assert round(data["ratings"][0]["mu"]) == 1532
    for absent in ("robert", ann.user.password, Token.objects.get().digest):
        assert absent not in answer.text


def test_deleting_leaves_only_a_nameless_history(client):
    sign_up(client, email="ann@example.org")
    ann, (bob,) = Player.objects.get(), members("bob")
    Client().force_login(ann.user)
    (bobs := Client()).force_login(bob.user)
    past, live = finish([ann, bob]), open_table([ann, bob])
    casual = open_table([ann, None], kind=Kind.CASUAL)
    issue_token(ann)

    confirm_password(client)
    client.post("/accounts/delete/")
    departure = Departure.objects.get()
    for _ in range(2):
        settle_departure(departure.pk)
    rename_player(ann, "Back again")

    ann.refresh_from_db()
    assert (ann.name, ann.user, ann.is_guest) == ("Former player", None, False)
    assert past.ledger_rows.filter(player=ann).exists()
    assert all(match.seats.get(number=1).has_left for match in (live, casual))
    assert list(Session.objects.values_list("pk", flat=True)) == [bobs.session.session_key]
    for rows in (ann.tokens, ann.notices, EmailAddress.objects, Departure.objects):
        assert not rows.exists()
    assert "signed in as ann" in sign_up(client).text


def test_deleting_asks_for_the_password_again(client):
    client.force_login(User.objects.create_user("ann", password=PASSWORD))
    assert client.post("/accounts/delete/").url.startswith("/accounts/reauthenticate/")
    assert User.objects.exists()


def test_a_guest_can_delete_too(client):
    guest = become_guest(client)
    client.post("/accounts/delete/")
    guest.refresh_from_db()
    assert guest.name == "Former player"
    assert become_guest(client) != guest


def test_an_administrator_who_deletes_an_account_takes_the_name_away_too(client):
    (ann,) = members("ann")
    client.force_login(User.objects.create_superuser("root"))
    assert "ann" in client.get("/admin/players/user/").text
    client.post(f"/admin/players/user/{ann.user_id}/delete/", {"post": "yes"})
    ann.refresh_from_db()
    assert (ann.name, ann.user) == ("Former player", None)
