"""Invitations to events and ladders, by page and by API."""

import pytest

from tests.support.clients import browser_of
from tests.tournaments.events.cup import Cup, person
from tests.tournaments.ranked.ladders.club import Club

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time", "nudges")]


def send(client, address, **body):
    return client.post(f"/api/v1{address}", body, content_type="application/json")


def listed(client, address):
    return client.get(f"/api/v1{address}").json()["results"]


def test_an_invitation_to_an_event_is_sent_seen_and_answered_on_pages():
    cup, ann, bob, cy = Cup(visibility="invited"), person("ann"), person("bob"), person("cy")
    boss, desk = browser_of(cup.organizer), f"{cup.url}manage/entrants/"
    for name in ("ann", "bob", "cy"):
        assert f"Invited {name}" in boss.post(f"{desk}add/", {"who": f"@{name}"}, follow=True).text
    assert boss.get(desk).text.count("No answer yet") == 3

    accept = f"{cup.url}invitations/{ann.pk}/accept/"
    for page in ("/", cup.url):
        assert accept in browser_of(ann).get(page).text
    assert accept not in browser_of(ann).post(accept, follow=True).text
    assert browser_of(bob).post(f"{cup.url}invitations/{bob.pk}/decline/").url == "/"
    after = boss.post(f"{desk}uninvite/", {"player": cy.pk}, follow=True).text

    assert (cup.placed, "Declined" in after, "No answer yet" in after) == ([ann], True, False)
    for player in (bob, cy):
        assert browser_of(player).get(cup.url).status_code == 404
        assert "Your invitations" not in browser_of(player).get("/").text


def test_an_invitation_to_an_event_by_api():
    cup, ann, bob = Cup(people=1), person("ann"), person("bob")
    boss = browser_of(cup.organizer)
    sent = send(boss, f"{cup.url}entrants/", who="@ann")
    assert (sent.status_code, sent.json()["status"]) == (202, "open")
    asked = send(boss, f"{cup.url}players/{cup.people[0].pk}/substitute/", who="@bob")
    assert (asked.status_code, asked.json()["replaces"]) == (202, cup.people[0].pk)
    assert listed(boss, f"{cup.url}invitations/") == [sent.json(), asked.json()]
    assert listed(browser_of(ann), "/me/event-invitations/") == [sent.json()]

    assert send(browser_of(ann), f"{cup.url}invitations/{ann.pk}/decline/").status_code == 204
    assert send(browser_of(bob), f"{cup.url}invitations/{bob.pk}/accept/").json()["name"] == "bob"
    assert cup.placed == [bob]


def test_an_invitation_to_a_ladder_by_page_and_by_api():
    club, ann, bob = Club("", admission="added"), person("player-a"), person("player-b")
    boss = browser_of(club.organizer)
    manage = boss.post(f"{club.url}manage/", {"username": "player-a"}, follow=True)
    assert "No answer yet" in manage.text
    assert send(boss, f"{club.url}rungs/", username="player-b").status_code == 204
    assert club.order == ""

    for page in ("/", club.url):
        assert f"{club.url}decline/" in browser_of(ann).get(page).text
    browser_of(ann).post(f"{club.url}join/")
    assert [one["ladder"] for one in listed(browser_of(bob), "/me/ladder-invitations/")] == [
        club.id
    ]
    assert send(browser_of(bob), f"{club.url}decline/").status_code == 204
    assert [one["status"] for one in listed(boss, f"{club.url}invitations/")] == ["declined"]
    assert club.order == "a"
