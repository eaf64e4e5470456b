"""Signing up with a stranger's address is no way round the limits on mail."""

import pytest
from django.test import Client

from tests.frontend.accounts.visits import path_in, sign_up
from tournaments.notices.account_alerts import secure_after_new_password
from tournaments.players.models import User

pytestmark = pytest.mark.django_db
REFUSED = "Too many emails have been asked for today"


def ask_for_reset(address):
    return Client().post("/accounts/password/reset/", {"email": address}, follow=True)


def test_one_stranger_gets_only_so_many_a_day(set_limits, mailoutbox, time):
    set_limits(mails_received_a_day=1)
    sign_up(Client(), email="stranger@example.org")
    assert REFUSED in ask_for_reset("Stranger@example.org").text
    secure_after_new_password(User.objects.get())
    assert len(mailoutbox) == 1

    time.jump(24 * 3_600_000)
    ask_for_reset("stranger@example.org")
    assert len(mailoutbox) == 2


def test_one_network_cannot_use_up_the_sites_room(set_limits, mailoutbox, time):
    set_limits(links_mailed_a_day=1, strangers_mailed_a_day=2)
    pages = [
        sign_up(Client(REMOTE_ADDR=f"192.0.2.{host}"), name, email=f"{name}@example.org").text
        for name, host in (("ann", 1), ("bob", 1), ("cyd", 2), ("dee", 3))
    ]
    assert [REFUSED in page for page in pages] == [False, True, False, True]
    assert [mail.to for mail in mailoutbox] == [["ann@example.org"], ["cyd@example.org"]]
    assert User.objects.count() == 4


def test_a_confirmed_address_can_always_reset_its_password(set_limits, mailoutbox, time):
    set_limits(mails_received_a_day=1, strangers_mailed_a_day=1)
    sign_up(Client(), email="ann@example.org")
    Client().post(path_in(mailoutbox[0].body))
    ask_for_reset("ann@example.org")
    assert len(mailoutbox) == 2
