import re
from html import unescape

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.urls import reverse

from games.registry import get_game
from tests.frontend.accounts.visits import PASSWORD, become_guest, operator, sign_up
from tests.tournaments.events.cup import Cup
from tournaments.events.actions.entrants.admissions import add_entrant
from tournaments.events.actions.entrants.claims import reissue_claim
from tournaments.events.actions.entrants.erasing import erase_entrants
from tournaments.events.models import Claim, EntryPlayer, Event
from tournaments.matches.lobby import open_casual_table
from tournaments.players.guests import create_guest
from tournaments.players.identity import GUEST_KEY
from tournaments.players.models import Player, User
from tournaments.ranked.models import Ticket
from tournaments.ranked.queue.tickets import join_queues

pytestmark = pytest.mark.django_db
NOT_YOU = re.compile(r'<a href="([^"]+)">Not you\? Start as someone new</a>')


def card(cup, name):
    add_entrant(cup.organizer, cup.id, name)
    return Claim.objects.latest("pk").get_absolute_url()


def holder(cup, name):
    return EntryPlayer.objects.get(event=cup.id, name=name).player_id


def start_anew(client, path):
    """Gives the page that asks first, and the one on which the visitor lands."""
    asking = client.get(unescape(NOT_YOU.search(client.get(path, follow=True).text)[1]))
    form = {"next": unescape(re.search(r'name="next" value="([^"]+)"', asking.text)[1])}
    return asking, client.post("/accounts/logout/", form, follow=True)


@pytest.mark.parametrize("arrive", [become_guest, sign_up])
def test_every_page_says_whose_the_browser_is_and_leads_back_to_itself(arrive):
    cup = Cup()
    pages = ["/", "/games/beesmart/new/", "/ranked/", f"{cup.url}?view=entrants", card(cup, "Bo")]
    for number, path in enumerate([*pages, f"/join/{cup.event.join_code}/"]):
        arrive(tablet := Client(), *([f"ann{number}"] if arrive is sign_up else []))
        tablet.post("/accounts/", {"name": f"Ana {number}"})
        assert f"<strong><bdi>Ana {number}</bdi></strong>. <a" in tablet.get(path).text
        session = tablet.session.session_key

        _, landed = start_anew(tablet, path)
        assert (landed.redirect_chain, landed.status_code) == ([(path, 302)], 200)
        assert f"Ana {number}" not in landed.text
        assert not NOT_YOU.search(landed.text)
        assert not Session.objects.filter(pk=session).exists()


def test_a_seat_at_a_table_is_offered_to_someone_new_too(client):
    table = open_casual_table(create_guest("Host"), get_game("beesmart"), ["me", "open"], {})
    first = become_guest(client)
    _, landed = start_anew(client, table.get_absolute_url())
    assert "Take a seat" in landed.text
    client.post(reverse("match-join", args=[table.pk]), {"name": "Bo"})
    assert {seat.name for seat in table.seats.all()} == {"Host", "Bo"}
    assert client.session[GUEST_KEY] != first.pk


def test_starting_anew_leads_to_no_other_site(client):
    become_guest(client)
    assert client.post("/accounts/logout/", {"next": "https://elsewhere.example/"}).url == "/"


def test_an_event_by_invitation_stays_open_to_the_next_person_and_no_other_does(client):
    here, earlier = Cup(visibility="invited"), Cup(visibility="invited")
    for cup in (earlier, here):
        client.post(f"/join/{cup.event.join_code}/", {"name": "Ana"})
    asking, landed = start_anew(client, here.url)
    assert "ask the organizer for a personal link" in asking.text
    assert (landed.status_code, client.get(earlier.url).status_code) == (200, 404)


def test_the_next_person_lands_in_the_lobby_if_only_the_last_could_see_the_page():
    cup = Cup(visibility="invited")
    link, _ = card(cup, "Ana"), card(cup, "Bo")
    for page in (cup.url, cup.start().running[0].match.get_absolute_url(), "/players/{}/"):
        (tablet := Client()).post(link)
        _, landed = start_anew(tablet, page.format(holder(cup, "Ana")))
        assert landed.redirect_chain == [("/", 302)]


def test_a_guest_who_was_signed_out_is_told_the_way_back_to_their_place(client):
    cup, way_back = Cup(people=1, allows_guests=True), "ask the organizer for a personal link"
    join_url = f"/join/{cup.event.join_code}/"
    client.post(join_url, {"name": "Ana"})
    assert way_back not in client.get(cup.url).text
    client.post("/accounts/logout/")
    assert way_back in client.post(join_url, {"name": "Ana"}).text
    Event.objects.update(closes_before_s=24 * 3600)
    assert way_back in client.get(cup.url).text

    client.post(reissue_claim(cup.organizer, cup.id, holder(cup, "Ana")).get_absolute_url())
    assert holder(cup, "Ana") == client.session[GUEST_KEY]
    assert way_back not in client.get(cup.url).text


@pytest.mark.parametrize("is_same_event", [True, False])
def test_a_second_card_on_one_tablet_is_a_second_person(client, is_same_event):
    first = Cup()
    second = first if is_same_event else Cup()
    anas, bos = card(first, "Ana Silva"), card(second, "Bo King")
    client.post(anas)
    ana = client.session[GUEST_KEY]
    client.post("/games/beesmart/play/")

    offer = client.get(bos).text
    assert "They will be signed out" in offer
    assert "open their own card or link again" in offer
    assert ("I am also" in offer) != is_same_event
    client.post(bos)
    sign_up(client, "bo")
    bo = Player.objects.get(user__username="bo")
    assert (holder(first, "Ana Silva"), holder(second, "Bo King")) == (ana, bo.pk)
    assert "Ana" not in client.get("/accounts/export/").text
    assert not bo.seats.exists()

    (phone := Client()).post(anas)
    assert holder(first, "Ana Silva") == phone.session[GUEST_KEY]
    assert Client().get(anas).status_code == 410


def test_two_can_take_turns_at_a_tablet_with_their_cards_in_a_running_event(client):
    cup = Cup()
    cards = {name: card(cup, name) for name in ("Ana", "Bo")}
    cup.start()
    for name in ("Ana", "Bo", "Ana", "Bo"):
        client.post(cards[name])
        assert holder(cup, name) == client.session[GUEST_KEY]
        seated = cup.running[0].match.seats.values_list("player", flat=True)
        assert set(seated) == {holder(cup, "Ana"), holder(cup, "Bo")}


@pytest.mark.parametrize(("name", "form"), [("ana", {}), ("Ana Silva", {"as": "same"})])
def test_one_person_can_hold_two_cards(client, name, form):
    first, second = Cup(), Cup()
    client.post(card(first, "Ana"))
    client.post(card(second, name), form)
    assert holder(first, "Ana") == holder(second, name) == client.session[GUEST_KEY]


def test_a_card_need_not_go_to_the_account_that_was_left_signed_in(client):
    cup = Cup()
    sign_up(client)
    link = card(cup, "Bo")
    assert "that is not my account" in client.get(link).text
    client.post(link, {"as": "new"})
    assert holder(cup, "Bo") == client.session[GUEST_KEY]
    assert "You are a guest" in client.get("/accounts/").text


def test_an_imported_child_is_told_their_name_outside_the_event_and_after_erasure(client):
    cup = Cup()
    client.post(card(cup, "Ana Silva"))
    outside = Player.objects.get(pk=holder(cup, "Ana Silva")).name
    table = client.post("/games/beesmart/play/", follow=True).text
    assert f"Ana Silva</bdi></strong>. At this table you are called <bdi>{outside}</bdi>" in table
    card(cup, "Bo")
    erase_entrants(cup.organizer, cup.start().id, None)
    assert f"You are the guest <strong><bdi>{outside}</bdi>" in client.get("/").text


def test_a_used_card_signs_nobody_out(client):
    link, guest = card(Cup(), "Bo"), become_guest(client)
    Client().post(link)
    assert client.post(link, {"as": "new"}, follow=True).status_code == 410
    assert client.session[GUEST_KEY] == guest.pk


def test_a_guest_is_warned_before_signing_out(client):
    guest = become_guest(client)
    assert reverse("account_logout") in client.get("/accounts/").text
    warning = client.get("/accounts/logout/").text
    assert "cannot come back to their list of past matches" in warning
    assert "may lose that match" in warning
    assert client.session[GUEST_KEY] == guest.pk
    client.post("/accounts/logout/")
    assert become_guest(client) != guest


def test_a_form_in_the_last_persons_tab_does_not_act_for_the_next():
    cup, tablet = Cup(), Client(enforce_csrf_checks=True)

    def token(path):
        found = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', tablet.get(path).text)
        return {"csrfmiddlewaretoken": found[1]}

    for name in ("Ana", "Bo"):
        link = card(cup, name)
        tablet.post(link, token(link))
        if name == "Ana":
            anas_tab = token("/accounts/")
    assert tablet.post(reverse("event-withdraw", args=[cup.id]), anas_tab).status_code == 403
    assert [player.name for player in cup.placed] == ["Ana", "Bo"]


@pytest.mark.parametrize("path", ["/accounts/logout/", "/admin/logout/"])
def test_signing_out_gives_up_the_ticket_in_the_queue(path):
    staff = operator()
    staff.get("/")
    join_queues(User.objects.get().player, ["beesmart-2"])
    staff.post(path)
    assert not Ticket.objects.exists()
    assert staff.post("/accounts/login/", {"login": "root", "password": PASSWORD}).url == "/"
