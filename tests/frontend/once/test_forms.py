"""A form that is sent twice takes effect once, and the copy gets the first one's reply."""

import copy
import re
from datetime import timedelta
from functools import partial

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.http import SimpleCookie
from django.test import Client
from django.urls import reverse

from frontend.once import forms
from tests.permissions.world import session_of
from tests.support.racing import race
from tests.tournaments.events.cup import person, terms
from tournaments.events.actions.entrants import entering
from tournaments.events.actions.entrants.admissions import add_entrant
from tournaments.events.actions.setup import organizing
from tournaments.events.models import EntryPlayer
from tournaments.matches.models import Match
from tournaments.players.bot_accounts import create_bot
from tournaments.players.models import Player
from tournaments.players.tokens import token_for_authorization
from tournaments.receipts import submissions
from tournaments.receipts.models import Receipt

pytestmark = pytest.mark.django_db
PLAY = "/games/beesmart/play/"


class Browser(Client):
    def __init__(self, player=None, **options):
        super().__init__(enforce_csrf_checks=True, **options)
        if player:
            player.user.password = "usable, but never typed"
            player.user.save()
        self.cookies = SimpleCookie(session_of(player))

    def fill(self, path, **fields):
        """The fields as a page without scripts would send them."""
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', self.get(path).text)[1]
        return {"csrfmiddlewaretoken": token, **fields}

    def post_and_lose_reply(self, path, fields):
        """As when a second tap makes the browser give up on the first."""
        other = Browser()
        other.cookies = copy.deepcopy(self.cookies)
        return other.post(path, fields)


def ms(span):
    return span // timedelta(milliseconds=1)


@pytest.fixture
def event():
    return organizing.create_event(person(), terms(allows_guests=True))


def test_two_taps_on_a_first_visit_enter_one_guest_and_the_browser_is_that_guest(event):
    browser, path = Browser(), f"/events/{event.pk}/"
    fields = browser.fill(path, name="Ana")
    assert "sessionid" not in browser.cookies

    browser.post_and_lose_reply(f"{path}join/", fields)
    page = browser.post(f"{path}join/", fields, follow=True)

    assert [member.name for member in EntryPlayer.objects.all()] == ["Ana"]
    assert "You are in." in page.text


@pytest.mark.django_db(transaction=True)
def test_copies_that_arrive_together_wait_for_the_first(event):
    browser, path = Browser(), f"/events/{event.pk}/"
    send = partial(browser.post_and_lose_reply, f"{path}join/", browser.fill(path))

    replies = race(send, send, send)

    assert EntryPlayer.objects.count() == 1
    assert len({reply.cookies["sessionid"].value for reply in replies}) == 1


def test_the_same_form_from_a_page_loaded_anew_is_another_wish():
    browser = Browser()
    for _ in range(2):
        browser.post(PLAY, browser.fill("/"))
    assert Match.objects.count() == 2


def test_a_scripts_key_outlasts_a_refresh_of_the_form_and_a_new_key_is_another_wish():
    browser = Browser()
    first, copied, other = (browser.post(PLAY, browser.fill("/", once=key)) for key in "aab")
    assert first.url == copied.url != other.url
    assert Match.objects.count() == 2


def test_strangers_who_send_the_same_key_and_fields_share_nothing():
    replies = [one.post(PLAY, one.fill("/", once="1")) for one in (Browser(), Browser())]
    assert len({reply.cookies["sessionid"].value for reply in replies}) == 2


def test_a_reload_of_a_new_token_makes_no_other_and_shows_it_only_for_a_moment(time):
    owner = person()
    bot, _ = create_bot(owner, "Buzzington")
    browser, path = Browser(owner), f"/accounts/bots/{bot.pk}/token/"
    fields = browser.fill(path)
    page = browser.post(path, fields).text
    secret = re.search(r'value="([^"]+)"[^>]*aria-label="The token"', page)[1]

    assert secret in browser.post(path, fields).text
    time.jump(ms(forms.PAGE_LASTS) + 1)
    later = browser.post(path, fields)

    assert (later.status_code, secret in later.text) == (409, False)
    assert "You have already sent this" in later.text
    assert token_for_authorization(f"Bearer {secret}").player == bot


def test_the_next_person_at_a_tablet_cannot_have_the_last_ones_reply():
    browser = Browser(person())
    fields = browser.fill("/accounts/bots/new/", name="Buzzington")
    assert "Buzzington" in browser.post("/accounts/bots/new/", fields).text

    browser.post("/accounts/logout/", browser.fill("/accounts/"))

    assert "Buzzington" not in browser.post("/accounts/bots/new/", fields).text


def test_a_second_tap_after_signing_in_or_out_has_changed_the_cookie_is_led_on(event):
    browser, account = Browser(), {"username": "ana", "login": "ana"}
    account |= dict.fromkeys(["password", "password1"], "a field of clover")
    add_entrant(event.created_by, event.pk, "Bo")
    for path, fields in (
        ("/accounts/signup/", account),
        ("/accounts/logout/", {"next": "/watch/"}),
        ("/accounts/login/", account),
        (event.claims.get().get_absolute_url(), {"as": "new"}),
    ):
        filled, cookie = browser.fill(path, **fields), browser.cookies["csrftoken"].value
        first, second = (browser.post(path, filled) for _ in range(2))
        assert browser.cookies["csrftoken"].value != cookie
        assert (second.status_code, second.url, dict(second.cookies)) == (302, first.url, {})
    assert "You are in." in browser.get(second.url).text


def test_a_reply_is_stored_so_that_only_its_browser_can_read_it():
    browser = Browser()
    fields = browser.fill("/", once="1")
    reply = browser.post(PLAY, fields)

    stored = str([bytes(one) if isinstance(one, memoryview) else one
                  for one in Receipt.objects.values_list().get()])  # fmt: skip
    for secret in (reply.url, *(cookie.value for cookie in browser.cookies.values())):
        assert secret not in stored


def test_a_file_sent_twice_is_the_same_request_and_can_still_be_read(event):
    browser, path = Browser(event.created_by), reverse("event-import", args=[event.pk])
    fields = browser.fill(path)
    for name in ("Ana Silva", "Ana Silva", "Bo King"):
        upload = SimpleUploadedFile("list.txt", name.encode())
        assert name in browser.post(path, fields | {"file": upload}).text
    assert not Receipt.objects.exists(), "A preview changes nothing, so it is made afresh."


def test_a_failure_can_be_tried_again_unless_it_may_have_changed_something(event, monkeypatch):
    player = person()
    browser, path = Browser(player, raise_request_exception=False), f"/events/{event.pk}/"
    fields = browser.fill(path)

    def break_off(*_, **__):
        raise OSError

    def write_and_break_off(*_, **__):
        Player.objects.filter(pk=player.pk).update(name="Changed")
        raise OSError

    for fault in (break_off, write_and_break_off):
        with monkeypatch.context() as patch:
            patch.setattr(entering, "join_event", fault)
            assert browser.post(f"{path}join/", fields).status_code == 500

    assert "We cannot tell whether this went through" in browser.post(f"{path}join/", fields).text
    assert not EntryPlayer.objects.exists()


def test_a_copy_of_a_request_whose_process_died_is_never_carried_out(time, monkeypatch):
    monkeypatch.setattr(submissions, "WAIT_S", 0)
    browser = Browser()
    fields = browser.fill("/")
    browser.post(PLAY, fields)
    Receipt.objects.update(reply=None)

    def code():
        return browser.post(PLAY, fields, headers={"Accept": "application/json"}).json()["code"]

    assert code() == "in_progress"
    time.jump(ms(submissions.LONGEST_WORK))
    assert code() == "outcome_unknown"
    assert Match.objects.count() == 1
