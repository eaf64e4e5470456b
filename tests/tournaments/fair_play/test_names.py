from importlib import import_module

import pytest
from django.conf import settings
from django.contrib.auth import authenticate
from django.db import connection
from django.urls import reverse

from tests.frontend.api.program import Program, error
from tests.support.matches import StoredTable
from tests.tournaments.events.cup import KNOCKOUT, Cup, person, refused
from tests.tournaments.fair_play.court import browser, ended, fresh, heard, work
from tournaments.core import clock
from tournaments.events.actions.control import announcements
from tournaments.events.actions.entrants import admissions, entering
from tournaments.fair_play import bans, names, reports
from tournaments.fair_play.models import Report
from tournaments.matches.models import Match
from tournaments.players.accounts import rename_player
from tournaments.players.bot_accounts import create_bot
from tournaments.players.guests import create_guest
from tournaments.players.identity import GUEST_KEY
from tournaments.players.models import Player

pytestmark = pytest.mark.django_db


@pytest.fixture
def played():
    """Rudeword has won an event against Ann. With the pages on which their name stands."""
    rude, ann, cup = person("Rudeword"), person("ann"), Cup(KNOCKOUT)
    for player in (rude, ann):
        entering.join_event(player, cup.id)
    announcements.announce(cup.organizer, cup.id, "Welcome, all")
    cup.start().play_out()
    work()
    paths = [rude.get_absolute_url(), ann.get_absolute_url(), cup.url, "/events/"]
    paths += [f"/api/v1/matches/{Match.objects.get().pk}/", f"/api/v1/events/{cup.id}/entrants/"]
    assert showing(paths) == paths
    return rude, ann, cup, paths


def showing(paths):
    return [path for path in paths if "Rudeword" in browser().get(path).text]


def test_a_replaced_name_is_gone_everywhere_and_can_be_given_back(moderator, played):
    rude, ann, cup, paths = played
    report = reports.report_page(ann, rude, "name")
    new_name = names.replace_names(moderator, rude.pk, ["Rudeword"], "Offensive")
    work()
    assert showing(paths) == []
    assert new_name in browser().get(cup.url).text
    assert "Rudeword" not in f"{heard(ann)} {heard(rude)} {fresh(rude).user.username}"
    assert "Offensive" in heard(rude)
    assert fresh(report).status == "upheld"

    names.undo_replacement(moderator, rude.pk, "It is their real name")
    assert (showing(paths), fresh(rude).user.username) == (paths, "Rudeword")
    assert refused(names.undo_replacement, moderator, rude.pk, "Why") == "not_renamed"


def test_a_name_that_others_typed_goes_too(moderator):
    cup, rude = Cup(), person("Rudeword")
    entering.join_event(rude, cup.id)
    announcements.announce(cup.organizer, cup.id, "Welcome, Rudeword")
    names.replace_names(moderator, rude.pk, ["Rudeword"], "Why", "Sam")
    work()
    assert cup.event.announcements.get().text == "Welcome, Sam"


@pytest.mark.parametrize("typed", ["Rudeword", "RUDEWORD", "Rud\N{CYRILLIC SMALL LETTER IE}word"])
def test_nobody_can_type_it_back(moderator, client, typed):
    rude, cup = person("Rudeword"), Cup()
    names.replace_names(moderator, rude.pk, ["Rudeword"], "Why")
    assert refused(rename_player, fresh(rude), typed) == "bad_name"
    assert refused(create_guest, typed) == "bad_name"
    assert refused(create_bot, fresh(rude), typed) == "bad_name"
    assert refused(admissions.add_entrant, cup.organizer, cup.id, typed) == "bad_name"
    form = {"username": typed, "password1": "a long password", "password2": "a long password"}
    assert "not allowed here" in client.post("/accounts/signup/", form).text


def test_the_old_username_still_signs_its_owner_in(moderator):
    rude = person("Rudeword")
    rude.user.set_password("a long password")
    rude.user.save()
    names.replace_names(moderator, rude.pk, ["Rudeword"], "Why")
    assert authenticate(username="Rudeword", password="a long password") == rude.user
    assert authenticate(username="Rudeword", password="a guess") is None


def test_a_guests_a_bots_and_an_entrys_names_are_replaced_by_a_program(moderator):
    owner, cup, mod = person(), Cup(), Program.of(moderator)
    guest, (bot, _) = create_guest("Rude guest"), create_bot(owner, "Rude bot")
    (listed,) = admissions.add_entrant(cup.organizer, cup.id, "Rude entry").players
    for player, body in [(guest, {}), (bot, {}), (listed, {"names": ["Rude entry"]})]:
        case = f"moderation/players/{player.pk}/"
        assert any("Rude" in name for name in mod.listed(f"{case}names/", "name"))
        assert mod.post(f"{case}rename/", {"reason": "Why", **body}).status_code == 200
        assert not any("Rude" in name for name in mod.listed(f"{case}names/", "name"))
    assert "Rude" not in browser().get(cup.url).text
    assert "replaced a name" in heard(owner)
    wrong = mod.post(f"{case}rename/", {"reason": "Why", "names": ["Somebody"]})
    assert error(wrong) == (400, "bad_names")
    assert mod.post(f"{case}unrename/", {"reason": "Why"}).status_code == 204
    assert "Rude entry" in browser().get(cup.url).text


def test_a_name_in_a_private_event_is_shown_to_a_moderator_only_after_a_report(moderator):
    cup = Cup(visibility="invited")
    (child,) = admissions.add_entrant(cup.organizer, cup.id, "Ana Silva").players
    case, mod = f"/moderation/players/{child.pk}/", browser(moderator)
    assert "Ana Silva" not in mod.get(case).text + mod.get(f"/moderation{cup.url}").text
    reports.report_page(person(), cup.event, "name")
    assert case in mod.get(f"/moderation{cup.url}").text
    mod.post(case, {"action": "rename", "names": ["Ana Silva"], "new_name": "Ana", "reason": "Why"})
    assert (cup.placed[0].name, fresh(child).name == "Ana") == ("Ana", False)


def test_a_ban_hides_the_name_and_keeps_it_for_them(moderator, played):
    rude, _, _, paths = played
    bans.ban_from_site(moderator, rude.pk, "Why")
    assert showing(paths) == []
    assert "Rudeword" in browser(moderator).get("/moderation/bans/").text
    assert refused(rename_player, person(), "Rudeword") == "bad_name"
    bans.lift_ban(moderator, rude.pk, "Why")
    assert showing(paths) == paths


def test_a_name_replaced_during_a_ban_does_not_come_back_with_its_lifting(moderator, played):
    rude, _, _, paths = played
    bans.ban_from_site(moderator, rude.pk, "Why")
    names.replace_names(moderator, rude.pk, ["Rudeword"], "Why", "Sam")
    assert fresh(rude).name == f"Banned player {rude.pk}"
    bans.lift_ban(moderator, rude.pk, "Why")
    assert (showing(paths), fresh(rude).name) == ([], "Sam")


def test_a_visitor_reports_a_profile_and_renaming_hides_nothing_from_the_moderator(
    moderator, client
):
    rude = person("rude")
    path = f"/report{rude.get_absolute_url()}"
    assert path in client.get(rude.get_absolute_url()).text
    assert path not in browser(rude).get(rude.get_absolute_url()).text
    assert client.get(f"/report/players/{create_guest('Private').pk}/").status_code == 404
    rename_player(rude, "Rudeword")
    client.post(path, {"reason": "name", "comment": "Look"})
    rename_player(rude, "Polite")
    report = Report.objects.get()
    assert report.reporter.is_guest
    assert "Rudeword" in browser(moderator).get(report.get_absolute_url()).text
    assert (
        Program.guest().post(f"reports/players/{rude.pk}/", {"reason": "spam"}).status_code == 201
    )


def test_a_banned_guest_reads_why_and_can_delete_their_data(moderator, client):
    guest, session = create_guest("Rudeword"), client.session
    ended(guest, person())
    session[GUEST_KEY] = guest.pk
    session.save()
    client.cookies[settings.SESSION_COOKIE_NAME] = session.session_key
    bans.ban_from_site(moderator, guest.pk, "My reason")
    assert "Read why" in client.get("/").text
    client.post(reverse("play-bot", args=["beesmart"]))
    assert Match.objects.count() == 1
    page = client.get("/accounts/record/")
    assert "My reason" in page.text
    client.post("/accounts/banned/delete/", {"proof": page.context["proof"]})
    assert fresh(guest).deleted_at


def test_upgrading_hides_the_names_of_those_who_were_banned_before(moderator, played):
    rude, _, _, paths = played
    Player.objects.filter(pk=rude.pk).update(banned_at=clock.now(), ban_reason="Why")
    migration = import_module("tournaments.fair_play.migrations.0003_withheld_names")
    with connection.cursor() as cursor:
        cursor.execute(migration.WITHHOLD_NAMES)
    assert showing(paths) == []
    bans.lift_ban(moderator, rude.pk, "Why")
    assert showing(paths) == paths


def test_a_table_that_is_open_shows_the_new_name(web, moderator):
    table = StoredTable()
    rude, seated = table.players[1], web.sit(table, 2)
    names.replace_names(moderator, rude.pk, [rude.name], "Why", "Sam")
    assert seated.first["seats"][0]["name"] == rude.name
    assert any(web.sit(table).first["seats"][0]["name"] == "Sam" for _ in range(15))
