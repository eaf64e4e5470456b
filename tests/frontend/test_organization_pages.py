import re
from dataclasses import replace

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from tests.support.clients import browser_of
from tests.tournaments.events.cup import IN_TEAMS, Cup, person, terms, told
from tournaments.core import clock
from tournaments.events.actions.entrants.join_codes import replace_join_code
from tournaments.events.actions.setup import drafts, organizing
from tournaments.events.actions.setup.recurring import create_next
from tournaments.events.actions.setup.stored_terms import terms_of
from tournaments.events.models import Entry, Event
from tournaments.notices.models import Notice
from tournaments.notices.words import in_words
from tournaments.organizations import invitations, memberships
from tournaments.organizations.founding import create_organization
from tournaments.organizations.models import Organization
from tournaments.organizations.roles import role_of

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time")]

CLUB = "/organizations/riverside/"


@pytest.fixture
def owner():
    owner = person("Olga")
    create_organization(owner, "Riverside")
    return owner


@pytest.fixture
def member(owner):
    member = person("Mia")
    browser_of(member).post(f"{CLUB}join/")
    return member


def test_a_taken_address_is_said_beside_its_field_and_nothing_typed_is_lost(owner):
    client, typed = browser_of(person()), {"name": "Riverside", "description": "**We** <b>play"}
    page = client.post("/organizations/new/", typed)
    assert list(page.context["form"].errors) == ["slug"]
    assert "**We** &lt;b&gt;play" in page.text
    page = client.post("/organizations/new/", typed | {"slug": "Other"}, follow=True)
    assert page.request["PATH_INFO"] == "/organizations/other/"
    assert "<strong>We</strong> &lt;b&gt;play" in page.text
    client.post("/organizations/other/edit/", {"name": "Hillside", "slug": "other"})
    assert "Hillside" in Client().get("/organizations/", {"q": "hill\0"}).text
    assert "name, description" in client.get("/organizations/other/log/").text


def test_a_newcomer_joins_the_staff_by_a_link_that_is_shown_once(owner):
    made = browser_of(owner).post(f"{CLUB}people/invite/", {"role": "referee"})
    link = re.search(r"/invitations/link/[\w-]+/", made.text)[0]
    assert link not in browser_of(owner).get(f"{CLUB}people/").text
    assert "Sign up to accept" in Client().get(link).text
    client = browser_of(ana := person())
    assert "Riverside" in client.post(link, follow=True).text
    assert role_of(ana, Organization.objects.get().pk) == "referee"
    assert "ask for a new one" in client.get(link).text


def test_an_invitation_by_name_waits_on_the_home_until_it_is_answered(owner, member):
    browser_of(owner).post(f"{CLUB}people/invite/", {"role": "organizer", "username": "mia"})
    client, path = browser_of(member), Notice.objects.get(kind="invited").path
    assert path in client.get("/organize/").text
    assert path not in client.post(path, {"decline": ""}, follow=True).text
    assert role_of(member, Organization.objects.get().pk) == "member"


def test_members_hear_once_of_each_public_event_and_each_recurrence(owner, member):
    draft = drafts.draft_event(owner, terms(repeats="weekly"), "riverside")
    assert told("new-event") == []
    event = drafts.publish_event(owner, draft.pk)
    organizing.edit_event(owner, event.pk, replace(terms_of(event), name="Renamed"))
    first = Notice.objects.get(kind="new-event")
    assert (first.player, first.path) == (member, event.get_absolute_url())
    assert in_words([first.letter])[0].startswith("Riverside has a new event: Club night")

    organizing.cancel_event(owner, event.pk)
    first.refresh_from_db()
    assert first.expires_at <= clock.now()
    create_next(event.recurrence_id)
    assert told("new-event") == [member, member]

    browser_of(member).post(f"{CLUB}leave/")
    organizing.create_event(owner, terms(), "riverside")
    assert told("new-event") == [member, member]


def test_members_hear_of_a_hidden_event_only_when_it_is_made_public(owner, member):
    event = organizing.create_event(owner, terms(visibility="unlisted"), "riverside")
    assert told("new-event") == []
    for visibility in ("public", "invited", "public"):
        organizing.edit_event(owner, event.pk, replace(terms_of(event), visibility=visibility))
    assert told("new-event") == [member]


def test_only_public_events_are_listed_for_anyone_but_the_staff(owner, member):
    for visibility in Event.Visibility.values:
        event_terms = terms(name=f"The {visibility} cup", visibility=visibility)
        organizing.create_event(owner, event_terms, "riverside")
    drafts.draft_event(owner, terms(name="The draft cup"), "riverside")

    def listed(client, path):
        return set(re.findall(r"The (\w+) cup", client.get(path).text))

    for client in (Client(), browser_of(member)):
        assert [listed(client, path) for path in ("/", "/events/", CLUB)] == [{"public"}] * 3
        assert listed(client, "/organize/") == set()
    assert "1 upcoming event<" in Client().get("/organizations/").text
    for path in (CLUB, "/organize/"):
        assert listed(browser_of(owner), path) == {"public", "unlisted", "invited", "draft"}


@pytest.mark.parametrize("visibility", ["unlisted", "invited"])
def test_a_hidden_events_match_is_on_no_list_and_opens_only_for_those_who_may_see_it(visibility):
    cup, outsider = Cup(people=2), Client()
    cup.edit(visibility=visibility)
    match = cup.start().running[0].match
    pages = [outsider.get(match.get_absolute_url())]
    cup.play_out()
    pages += [outsider.get(match.get_absolute_url() + part) for part in ("", "result/", "dice/")]
    assert {page.status_code for page in pages} == {200 if visibility == "unlisted" else 404}
    is_named = any(cup.id in page.text or "Club night" in page.text for page in pages)
    assert is_named == (visibility == "unlisted")
    assert cup.id in browser_of(cup.people[0]).get(match.get_absolute_url()).text
    for path in ("/", "/watch/", "/events/", cup.people[0].get_absolute_url()):
        text = outsider.get(path).text
        assert match.pk not in text
        assert cup.id not in text
    assert cup.id in browser_of(cup.people[0]).get("/events/").text


def test_a_public_event_does_not_lead_to_an_unlisted_one_of_its_series():
    cup = Cup(people=2, repeats="weekly").start()
    create_next(cup.event.recurrence_id)
    following = Event.objects.get(occurrence=2)
    assert following.pk in Client().get(cup.url).text
    unlisted = replace(terms_of(following), visibility="unlisted")
    organizing.edit_event(cup.organizer, following.pk, unlisted)
    assert following.pk not in Client().get(cup.url).text


def test_the_code_opens_an_event_by_invitation_until_it_is_replaced():
    cup, client = Cup(visibility="invited"), Client()
    assert client.get(cup.url).status_code == 404
    client.get(f"/join/{cup.event.join_code}/")
    assert client.get(cup.url).status_code == 200
    replace_join_code(cup.organizer, cup.id)
    assert client.get(cup.url).status_code == 404


def test_a_partners_link_is_an_invitation_while_the_team_has_room():
    cup, partner = Cup(people=1, **IN_TEAMS), browser_of(person())
    cup.edit(visibility="invited")
    asked = {"invitation": Entry.objects.get().invitation}
    assert partner.get(cup.url, {"invitation": "wrong\0"}).status_code == 404
    assert partner.get(cup.url, asked).status_code == 200
    partner.post(f"{cup.url}join/", asked)
    assert Entry.objects.get().members.count() == 2
    assert Client().get(cup.url, asked).status_code == 404


def test_the_lists_take_as_many_queries_however_long_they_are(owner):
    client, club = browser_of(owner), Organization.objects.get()
    paths = ["/organize/", "/organizations/", CLUB, f"{CLUB}people/", f"{CLUB}log/"]

    def grow_and_count():
        memberships.join_organization(newcomer := person(), club.pk)
        invitations.invite_by_name(owner, club.pk, "referee", newcomer.user.username)
        create_organization(owner, f"Club of {newcomer}")
        drafts.draft_event(owner, terms(), club.slug)
        organizing.create_event(owner, terms(), club.slug)
        with CaptureQueriesContext(connection) as queries:
            assert {client.get(path).status_code for path in paths} == {200}
        return len(queries)

    assert grow_and_count() == grow_and_count()


def test_opening_a_buttons_address_gives_a_page_that_leads_back(owner):
    page = browser_of(owner).get(f"{CLUB}people/{owner.pk}/role/")
    assert (page.status_code, page["Allow"]) == (405, "POST")
    assert "belongs to a button" in page.text
    assert f'href="{CLUB}people/"' in page.text
    assert Client().get("/api/v1/guests/").json()["code"] == "method_not_allowed"
