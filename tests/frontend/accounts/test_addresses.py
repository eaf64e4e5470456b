from importlib import import_module

import pytest
from allauth.account.models import EmailAddress
from django.apps import apps
from django.db import connection
from django.test import Client

from tests.frontend.accounts.visits import (
    confirm_password,
    follow_reset_link,
    operator,
    path_in,
    sign_up,
    signs_in,
)
from tournaments.players.models import User

pytestmark = pytest.mark.django_db
OLD, NEW = "old@example.org", "new@example.org"


@pytest.fixture
def resets(mailoutbox):
    """The usernames for which asking at an address brings a link."""

    def ask(address):
        mailoutbox.clear()
        Client().post("/accounts/password/reset/", {"email": address})
        return sorted(mail.body.split("account ")[1].split(".")[0] for mail in mailoutbox)

    return ask


def confirmed(client, mailoutbox, username="ann", address=OLD):
    sign_up(client, username, email=address)
    Client().post(path_in(mailoutbox[-1].body))
    return User.objects.get(username=username)


def correct(staff, account, address):
    form = {"username": account.username, "email": address, "is_active": "on"}
    joined = {"date_joined_0": "2027-01-01", "date_joined_1": "10:00"}
    return staff.post(f"/admin/players/user/{account.pk}/change/", form | joined)


@pytest.mark.parametrize("typed", ["New@Example.org", ""])
def test_an_operators_correction_is_the_only_address(client, mailoutbox, resets, typed):
    ann = confirmed(client, mailoutbox)
    assert resets(OLD) == ["ann"]
    sent_earlier = path_in(mailoutbox.pop().body)

    assert correct(operator(), ann, typed).status_code == 302
    assert [mail.to for mail in mailoutbox] == ([[OLD], [NEW]] if typed else [[OLD]])
    assert "can no longer sign in" in mailoutbox[0].body
    assert NEW not in mailoutbox[0].body
    assert "no longer works" in follow_reset_link(sent_earlier).text
    assert (resets(OLD), signs_in(OLD)) == ([], False)
    assert (resets(NEW), signs_in(NEW)) == ((["ann"], True) if typed else ([], False))
    assert OLD not in client.get("/accounts/").text


def test_the_operator_has_one_place_and_cannot_give_away_anothers_address(client, mailoutbox):
    ann, staff = confirmed(client, mailoutbox), operator()
    confirmed(Client(), mailoutbox, "bob", NEW)
    assert "Another account has confirmed" in correct(staff, ann, NEW).text
    assert staff.get("/admin/account/emailaddress/").status_code == 404
    correct(staff, ann, OLD.upper())
    assert EmailAddress.objects.get(user=ann).verified


def test_a_new_address_opens_nothing_until_it_is_confirmed(client, mailoutbox, resets):
    confirmed(client, mailoutbox)
    confirm_password(client)
    client.post("/accounts/email/", {"action_add": "", "email": NEW})
    link = path_in(mailoutbox[-1].body)
    assert (resets(NEW), signs_in(NEW), resets(OLD)) == ([], False, ["ann"])

    client.post(link)
    assert (mailoutbox[-1].to, "has been changed" in mailoutbox[-1].body) == ([OLD], True)
    assert (resets(NEW), resets(OLD)) == (["ann"], [])

    client.post("/accounts/email/", {"action_remove": "", "email": NEW})
    assert mailoutbox[-1].to == [NEW]


def test_a_mistyped_address_that_was_never_confirmed_is_replaced_at_once(client, resets):
    sign_up(client, email=OLD)
    confirm_password(client)
    client.post("/accounts/email/", {"action_add": "", "email": NEW})
    assert (resets(OLD), resets(NEW), User.objects.get().email) == ([], ["ann"], NEW)


@pytest.mark.parametrize("at_sign_up", [True, False])
def test_an_unconfirmed_address_blocks_nobody(client, mailoutbox, resets, at_sign_up):
    sign_up(Client(), "squatter", email=OLD, password1="another password")
    squatters_link = path_in(mailoutbox[-1].body)
    sign_up(client, email=OLD if at_sign_up else "")
    if not at_sign_up:
        confirm_password(client)
        client.post("/accounts/email/", {"action_add": "", "email": OLD})
    assert "account ann" in mailoutbox[-1].body
    assert signs_in(OLD)

    client.post(path_in(mailoutbox[-1].body))
    assert resets(OLD) == ["ann"]
    assert not signs_in(OLD, "another password")
    assert "no longer works" in client.get(squatters_link).text
    assert User.objects.get(username="squatter").email == ""


def test_stored_accounts_keep_only_the_address_that_the_operator_gave():
    stored = {
        "corrected": ("New@example.org", [(OLD, True, True)]),
        "cleared": ("", [("gone@example.org", True, True)]),
        "changing": (
            "a@example.org",
            [("a@example.org", True, True), ("b@example.org", False, False)],
        ),
        "retyped": ("", [("c@example.org", False, False)]),
        "by_command": ("d@example.org", []),
    }
    for name, (email, rows) in stored.items():
        user = User.objects.create_user(name, email)
        for address, verified, primary in rows:
            EmailAddress.objects.create(
                user=user, email=address, verified=verified, primary=primary
            )

    migration = import_module("tournaments.players.migrations.0005_one_address")
    migration.keep_one_address(apps, connection.schema_editor())
    assert {
        user.username: (user.email, sorted(user.emailaddress_set.values_list("email", "verified")))
        for user in User.objects.all()
    } == {
        "corrected": (NEW, [(NEW, False)]),
        "cleared": ("", []),
        "changing": ("a@example.org", [("a@example.org", True), ("b@example.org", False)]),
        "retyped": ("c@example.org", [("c@example.org", False)]),
        "by_command": ("d@example.org", [("d@example.org", False)]),
    }
