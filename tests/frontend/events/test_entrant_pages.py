"""Joining by code, and the Entrants tab."""

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from tests.frontend.events.test_event_pages import banner
from tests.support.clients import browser_of
from tests.tournaments.events.cup import IN_TEAMS, Cup, person
from tournaments.events.actions.entrants.entering import join_event
from tournaments.events.actions.entrants.join_codes import replace_join_code
from tournaments.events.entries.roster import enter
from tournaments.events.models import Entry
from tournaments.organizations.models import Membership
from tournaments.players.models import Player

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time")]


def join_url_of(cup):
    return f"/join/{cup.event.join_code}/"


def tab_of(cup):
    return f"{cup.url}manage/entrants/"


def test_a_code_typed_anyhow_invites_a_guest_who_then_needs_only_a_nickname(client):
    cup = Cup(allows_guests=True, visibility="invited")
    code = cup.event.join_code
    assert client.get(cup.url).status_code == 404
    assert client.get("/join/", {"code": f" {code[:3].upper()} - {code[3:]}"}).url == join_url_of(
        cup
    )
    assert client.post(join_url_of(cup), {"name": "Ana"}).url == cup.url
    assert "You are in." in banner(client, cup.url)
    assert client.get(join_url_of(cup)).url == cup.url

    second, late, old_join_url = Client(), Client(), join_url_of(cup)
    page = second.post(join_url_of(cup), {"name": "ANA"}).text
    assert "already called ANA" in page
    assert 'value="ANA"' in page
    second.post(join_url_of(cup), {"name": "Ana B"})
    assert [player.name for player in cup.placed] == ["Ana", "Ana B"]

    late.get(old_join_url)
    replace_join_code(cup.organizer, cup.id)
    assert (
        late.post(old_join_url, {"name": "Cy"}).status_code == late.get(cup.url).status_code == 404
    )
    assert client.get(cup.url).status_code == 200


def test_without_guests_the_code_leads_through_signing_in_and_back(client):
    cup, ann = Cup(allows_guests=False), person()
    assert (
        f"/accounts/login/?next={join_url_of(cup)}"
        in client.post(join_url_of(cup), {"name": "A"}).text
    )
    assert cup.placed == []
    client.force_login(ann.user)
    client.post(join_url_of(cup))
    assert cup.placed == [ann]


def test_the_link_of_someone_who_awaits_approval_brings_their_partner_into_the_team(client):
    cup, ann = Cup(needs_approval=True, visibility="invited", **IN_TEAMS), person("annika")
    invitation = join_event(ann, cup.id, codes=[cup.event.join_code]).invitation
    page = client.get(cup.url, {"invitation": invitation}).text
    assert "annika invites you to play as their partner." in page
    assert f'name="invitation" value="{invitation}"' in page
    client.post(f"{cup.url}join/", {"invitation": invitation, "name": "Bo"})
    assert (Entry.objects.get().members.count(), Entry.objects.get().is_pending) == (2, True)


def test_a_paste_is_read_up_to_the_size_of_a_file_and_a_longer_one_is_told_why_not():
    cup = Cup()
    organizer = browser_of(cup.organizer)

    def paste(kilobytes):
        text = "Name,Notes\n" + "".join(f"P{n},{'x' * 10_000}\n" for n in range(kilobytes // 10))
        return organizer.post(f"{tab_of(cup)}import/", {"pasted": text}).text

    assert 'name="import"' in paste(2700)
    assert "The list is over 5 MB." in paste(5500)


def test_a_request_refused_before_any_session_is_read_gets_the_same_page(client):
    response = client.get("/", headers={"host": "not a host"})
    assert (response.status_code, "could not be read" in response.text) == (400, True)


def test_a_name_is_projected_only_once_it_is_approved():
    cup = Cup(needs_approval=True)
    ann, organizer = person("annika"), browser_of(cup.organizer)
    entry = join_event(ann, cup.id)
    assert "You have asked to join." in banner(browser_of(ann), cup.url)
    assert "annika" not in organizer.get(f"{tab_of(cup)}screen/").text + Client().get(cup.url).text
    organizer.post(f"{tab_of(cup)}approve/", {"only": entry.pk})
    assert "annika" in organizer.get(f"{tab_of(cup)}screen/").text


def test_a_rows_button_acts_on_that_row_whatever_is_ticked():
    cup, referee = Cup(people=3), person()
    Membership.objects.create(organization=cup.event.organization, player=referee, role="referee")
    client, (a, b, c) = browser_of(referee), cup.entries
    checked_in = Entry.objects.exclude(checked_in_at=None).values_list("pk", flat=True)
    client.post(f"{tab_of(cup)}check-in/", {"only": a, "entry": [b, c]})
    assert set(checked_in.all()) == {a}
    page = client.post(f"{tab_of(cup)}check-in/", {"entry": [a, b, c]}, follow=True).text
    assert "Checked in 2 entrants." in page
    assert "withdraw/" not in page


def test_bad_input_is_explained_and_kept():
    cup = Cup(people=2)
    client, huge = browser_of(cup.organizer), "9" * 30
    one, taken = f"players/{cup.people[0].pk}/", cup.people[1].name
    for path, data, *expected in (
        ("add/", {"who": "@<b>"}, "Nobody has the username &lt;b&gt;", 'value="@&lt;b&gt;"'),
        ("add/", {"who": "a\0"}, "control characters"),
        ("fill/", {"size": huge, "level": "easy"}, "there is room for"),
        ("fill/", {"size": "4", "level": "\0"}, "There is no bot"),
        ("check-in/", {}, "Tick at least one"),
        ("withdraw/", {"only": huge}, "no longer in this event"),
        ("unban/", {"player": "x"}, "Give a whole number"),
        (f"{one}rename/", {"name": taken}, "already called", f'value="{taken}"'),
        (f"{one}seed/", {"seed": huge}, "Give a seed from 1 to 2"),
        (f"{one}substitute/", {"who": "@nobody"}, "Nobody has", 'value="@nobody"'),
        (f"{one}ban/", {"reason": ""}, "This field is required"),
        (f"players/{huge}/ban/", {"reason": "Rude"}, "no longer in this event"),
    ):
        page = client.post(tab_of(cup) + path, data, follow=True).text
        assert all(words in page for words in expected), path
    assert cup.placed == cup.people


def test_the_tab_takes_the_same_queries_for_4_entrants_and_for_200():
    def counts(size):
        cup = Cup()
        guests = Player.objects.bulk_create(Player(name="Ana") for _ in range(size))
        enter(cup.event, [[guest] for guest in guests])
        client = browser_of(cup.organizer)

        def count(path, **data):
            with CaptureQueriesContext(connection) as captured:
                send = client.post if data else client.get
                assert send(tab_of(cup) + path, data, follow=True).status_code == 200
            return len(captured)

        everyone = list(cup.record.roster)
        before = count(""), count("screen/"), count("check-in/", entry=everyone)
        cup.start()
        return *before, count("")

    assert counts(4) == counts(200)
