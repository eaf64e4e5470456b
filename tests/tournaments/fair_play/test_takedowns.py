import pytest

from tests.frontend.api.program import Program, error
from tests.tournaments.events import deciding
from tests.tournaments.events.cup import KNOCKOUT, Cup, person, refused, terms
from tests.tournaments.fair_play.court import browser, club_of, fresh, heard, work
from tests.tournaments.ranked.ladders.club import Club
from tournaments.core import clock
from tournaments.events import verification
from tournaments.events.actions.control import announcements
from tournaments.events.actions.entrants import admissions, entering
from tournaments.events.actions.setup import drafts, organizing
from tournaments.events.models import Event
from tournaments.events.reads.scoresheets import SideScore
from tournaments.fair_play import bans, reports, takedowns, words
from tournaments.fair_play.models import Decision, Takedown
from tournaments.matches import verification as logs
from tournaments.matches.models import Match, Result
from tournaments.organizations import founding, memberships
from tournaments.ranked.circuits import organizing as circuits
from tournaments.ranked.ladders import joining

pytestmark = pytest.mark.django_db


def statuses(client, *things):
    return [client.get(one.get_absolute_url()).status_code for one in things]


def test_a_hidden_event_is_gone_on_all_its_dates_until_it_is_restored(moderator, client):
    cup = Cup(KNOCKOUT, people=2, name="Rude night", repeats="weekly").start().play_out()
    work()
    first, second = Event.objects.order_by("occurrence")
    winner, match = cup.people[0], Match.objects.get()
    lists = ["/", "/events/", "/api/v1/events/", winner.get_absolute_url()]
    lists.append(f"/api/v1/players/{winner.pk}/trophies/")
    assert all("Rude" in client.get(path).text for path in lists)

    takedowns.hide(moderator, first, "Not for children")
    assert [path for path in lists if "Rude" in client.get(path).text] == []
    assert statuses(client, first, second, match) == [404, 404, 404]
    assert client.get(f"/join/{second.join_code}/").status_code == 404
    assert statuses(browser(winner), first, match) == [404, 200]
    assert statuses(browser(moderator), first, second) == [200, 200]
    assert "Not for children" in browser(cup.organizer).get(second.get_absolute_url()).text
    assert "Not for children" in heard(cup.organizer)
    assert (fresh(match).listed, list(verification.differences())) == (False, [])

    takedowns.restore(moderator, second, "A mistake")
    assert all("Rude" in client.get(path).text for path in lists)
    assert (fresh(match).listed, Takedown.objects.count()) == (True, 0)
    assert [one.action for one in Decision.objects.order_by("pk")] == ["hide", "restore"]


def test_a_hidden_event_cannot_be_cloned_repeated_or_brought_to_anyone_new(moderator):
    cup = Cup(KNOCKOUT, people=2, repeats="weekly")
    takedowns.hide(moderator, cup.event, "Why")
    by = (cup.organizer, cup.id)
    assert refused(drafts.clone_event, *by) == "taken_down"
    assert refused(announcements.announce, *by, "Hello") == "taken_down"
    for name in ("Ana", f"@{person().user.username}"):
        assert refused(admissions.add_entrant, *by, name) == "taken_down"
    assert refused(entering.join_event, person(), cup.id)
    cup.edit(name="Another name", visibility="public")
    assert cup.event.is_hidden

    cup.start()
    assert statuses(browser(cup.people[0]), cup.event) == [200]
    cup.play_out()
    work()
    assert (cup.event.status, Event.objects.count(), Match.objects.get().listed) == (
        "finished",
        1,
        False,
    )
    takedowns.restore(moderator, cup.event, "Mended")
    work()
    assert Event.objects.count() == 2


def test_a_hidden_draft_cannot_be_published(moderator):
    owner = person()
    draft = drafts.draft_event(owner, terms())
    takedowns.hide(moderator, draft, "Why")
    assert refused(drafts.publish_event, owner, draft.pk) == "taken_down"
    drafts.delete_draft(owner, draft.pk)
    assert "a deleted draft" in browser(moderator).get("/moderation/log/").text


def test_cancelling_ends_the_series_and_tells_entrants_without_its_name(moderator):
    cup = Cup(people=2, name="Rude night", repeats="weekly").start()
    work()
    takedowns.cancel(moderator, cup.event, "Private words")
    work()
    assert list(Event.objects.values_list("status", flat=True)) == ["cancelled"] * 2
    (notice,) = cup.people[0].notices.filter(seen_at=None, expires_at__gt=clock.now())
    assert notice.text == "An event that you had entered is cancelled. A moderator took it down."
    assert refused(takedowns.cancel, moderator, cup.event, "Why") == "already_over"

    takedowns.restore(moderator, cup.event, "A mistake")
    work()
    assert Event.objects.filter(status="scheduled", hidden_at=None).count() == 1


def test_hiding_an_organization_covers_all_that_it_has_and_may_make(moderator, client):
    owner, member = person(), person()
    club, event, ladder, circuit = things = club_of(owner)
    memberships.join_organization(member, club.pk)
    takedowns.hide(moderator, ladder, "For itself")
    takedowns.hide(moderator, club, "All of it")
    assert statuses(client, *things) == statuses(browser(member), *things) == [404] * 4
    assert statuses(browser(owner), *things) == statuses(browser(moderator), *things) == [200] * 4
    assert refused(organizing.create_event, owner, terms(), club.slug) == "taken_down"
    assert refused(circuits.create_circuit, owner, club.pk, "Again") == "taken_down"
    assert refused(joining.join_ladder, member, ladder.pk) == "taken_down"
    assert refused(takedowns.restore, moderator, event, "Why") == "not_taken_down"

    takedowns.restore(moderator, club, "A mistake")
    assert statuses(client, club, event, ladder, circuit) == [200, 200, 404, 200]


def test_a_closed_ladder_opens_again_with_its_places(moderator):
    club = Club()
    takedowns.cancel(moderator, club.ladder, "Why")
    assert club.ladder.closed_at
    assert "Club ladder" not in browser().get(club["a"].get_absolute_url()).text
    takedowns.restore(moderator, club.ladder, "A mistake")
    assert (club.ladder.closed_at, club.order) == (None, "abcd")


def test_a_ban_takes_down_what_only_that_person_ran_and_lifting_brings_it_back(moderator, client):
    owner = person()
    things = _, event, ladder, _ = club_of(owner)
    bans.ban_from_site(moderator, owner.pk, "Offensive")
    work()
    assert statuses(client, *things) == [404] * 4
    assert "Rude" not in client.get("/").text
    assert (Event.objects.get().status, bool(fresh(ladder).closed_at)) == ("cancelled", True)

    bans.lift_ban(moderator, owner.pk, "A mistake")
    work()
    assert statuses(client, *things) == [200] * 4
    assert [fresh(one).closed_at for one in things if one != event] == [None] * 3
    assert Event.objects.filter(status="scheduled").count() == 1


def test_what_others_help_to_run_outlives_a_ban_and_gets_an_owner(moderator, client):
    owner, helper = person(), person()
    things = club_of(owner)
    role = things[0].memberships.create(player=helper, role="organizer")
    bans.ban_from_site(moderator, owner.pk, "Why")
    assert (statuses(client, *things), fresh(role).role) == ([200] * 4, "owner")
    assert refused(memberships.leave_organization, helper, things[0].pk) == "last_owner"
    bans.ban_from_site(moderator, helper.pk, "Why")
    assert statuses(client, *things) == [404] * 4


def test_a_banned_owners_history_can_be_shown_while_nothing_of_it_reopens(moderator, client):
    owner = person()
    club, _, ladder, _ = things = club_of(owner)
    bans.ban_from_site(moderator, owner.pk, "Cheating")
    takedowns.restore(moderator, club, "The club did no wrong")
    assert (statuses(client, *things), bool(fresh(ladder).closed_at)) == ([200] * 4, True)
    assert refused(takedowns.restore, moderator, club, "Why") == "nobody_to_run"


def test_a_moderator_sees_a_private_event_only_while_it_is_reported(moderator):
    cup, mod = Cup(visibility="invited", description="Rude words"), browser(moderator)
    case = f"/moderation/events/{cup.id}/"
    assert (statuses(mod, cup.event), "Rude words" in mod.get(case).text) == ([404], False)
    assert browser().get(f"/report/events/{cup.id}/").status_code == 404

    report = reports.report_page(person(), cup.event, "words")
    assert (statuses(mod, cup.event), "Rude words" in mod.get(case).text) == ([200], True)
    assert Program.of(moderator).get(f"events/{cup.id}/").status_code == 200
    reports.dismiss_report(moderator, report.pk)
    assert statuses(mod, cup.event) == [404]


def test_single_texts_are_removed_from_every_place_and_the_event_goes_on(moderator, client):
    cup = Cup(KNOCKOUT, people=4, name="Rude 1", description="Rude 2").start()
    by, played = (cup.organizer, cup.id), cup.running[0]
    announcements.announce(*by, "Rude 3")
    deciding.disqualify(*by, cup.running[1].sides[0], "Rude 4")
    change = (*by, played.match_id, [SideScore((1,)), SideScore((0,))], 0)
    deciding.correct_result(
        *change, reason="Rude 5", token=deciding.preview_correction(*change).token
    )
    listed = words.words_of(cup.event)
    assert {one.text for one in listed} == {f"Rude {n}" for n in range(1, 6)}

    words.erase_words(moderator, cup.event, [one.part for one in listed], "Not for children")
    paths = [cup.url, f"{cup.url}log/", f"/api/v1/events/{cup.id}/log/"]
    paths += [f"/api/v1/matches/{played.match_id}/{part}/" for part in ("log", "results")]
    assert [path for path in paths if "Rude" in client.get(path).text] == []
    assert not any("Rude" in heard(player) for player in cup.people)
    assert not Result.objects.filter(reason__contains="Rude").exists()
    assert (cup.event.is_running, list(logs.differences())) == (True, [])
    assert refused(words.erase_words, moderator, cup.event, ["description"], "Why") == "bad_parts"


def test_an_organizations_address_goes_with_its_name(moderator):
    club, mod = founding.create_organization(person(), "Rude club"), browser(moderator)
    form = {"action": "erase", "parts": ["name", "address"], "reason": "Why"}
    page = mod.post(f"/moderation/organizations/{club.slug}/", form, follow=True)
    assert "The words are removed" in page.text
    assert "rude" not in f"{fresh(club)} {fresh(club).slug}".lower()


@pytest.mark.parametrize("index", range(4), ids=["organization", "event", "ladder", "circuit"])
def test_each_is_reported_by_a_visitor_and_taken_down_from_its_own_page(moderator, client, index):
    thing, mod = club_of(person())[index], browser(moderator)
    path = thing.get_absolute_url()
    assert f'href="/report{path}"' in client.get(path).text
    assert "report is sent" in client.post(f"/report{path}", {"reason": "name"}, follow=True).text
    assert "A new report" in heard(moderator)
    assert "Rude" in mod.get("/moderation/").text
    assert f'href="/moderation{path}"' in mod.get(path).text

    assert "Give a reason" in mod.post(f"/moderation{path}", {"action": "hide"}).text
    mod.post(f"/moderation{path}", {"action": "cancel", "reason": "Why"})
    assert client.get(path).status_code == 404
    assert "A new report" not in heard(moderator)
    assert "Rude" in mod.get("/moderation/takedowns/").text
    mod.post(f"/moderation{path}", {"action": "restore", "reason": "Why"})
    assert client.get(path).status_code == 200


@pytest.mark.parametrize("index", range(4), ids=["organization", "event", "ladder", "circuit"])
def test_a_program_does_the_same(moderator, index):
    owner, why = person(), {"reason": "Why"}
    path = club_of(owner)[index].get_absolute_url()[1:]
    guest, mod = Program.guest(), Program.of(moderator)
    assert guest.post(f"reports/{path}", {"reason": "words"}).status_code == 201
    assert error(guest.post(f"reports/{path}", {"reason": "spam"})) == (409, "already_reported")
    assert error(guest.post(f"moderation/{path}hide/", why))[0] == 403
    (reported,) = mod.listed("moderation/reports/", "publication")
    assert f"{reported['kind']}s/{reported['key']}/" == path
    assert "name" in mod.listed(f"moderation/{path}words/", "part")

    assert mod.post(f"moderation/{path}cancel/", why | {"hide": False}).status_code == 204
    assert guest.get(path).status_code == 200
    assert mod.post(f"moderation/{path}hide/", why).status_code == 204
    assert error(mod.post(f"moderation/{path}hide/", why)) == (409, "already_hidden")
    assert (guest.get(path).status_code, mod.get(path).status_code) == (404, 200)
    assert mod.listed("moderation/takedowns/", "hides") == [True, False]
    assert mod.post(f"moderation/{path}restore/", why).status_code == 204
    assert mod.post(f"moderation/{path}erase/", why | {"parts": ["name"]}).status_code == 204
    assert Program.of(owner).listed("me/record/", "action") == [
        "erase",
        "restore",
        "hide",
        "cancel",
    ]
