import pytest

from tests.frontend.api.program import Program, error
from tests.support.rated import open_table
from tests.tournaments.events.cup import Cup, person, refused, terms
from tests.tournaments.fair_play.court import DAY_MS, appoint, browser, ended, heard
from tests.tournaments.ranked.ladders.club import Club
from tournaments.events.actions.entrants import entering
from tournaments.events.actions.setup import organizing
from tournaments.fair_play import bans, names, reports, takedowns, voiding, words
from tournaments.fair_play.models import Decision
from tournaments.organizations import founding, memberships
from tournaments.players.bot_accounts import create_bot
from tournaments.players.models import User

pytestmark = pytest.mark.django_db


@pytest.fixture
def administrator():
    player = person("admin")
    User.objects.filter(player=player).update(is_staff=True, is_superuser=True)
    player.user.refresh_from_db()
    return player


def refusals_about(moderator, accused, match):
    by = (moderator, accused.pk)
    return {
        refused(bans.warn_player, *by, "Why"),
        refused(bans.suspend_player, *by, 1, "Why"),
        refused(bans.ban_from_site, *by, "Why"),
        refused(names.replace_names, *by, [accused.name], "Why"),
        refused(voiding.void_matches, *by, [match.pk], "Why"),
    }


@pytest.mark.parametrize("part", ["reporter", "at the table", "bot reported it", "bot sat there"])
def test_who_has_a_part_neither_reads_nor_decides_anywhere(administrator, moderator, part):
    cheat, ann = person(), person()
    me = create_bot(administrator, "Buzz")[0] if "bot" in part else administrator
    match, other = ended(cheat, ann, me), ended(cheat, person())
    reporter = me if "report" in part else ann
    report = reports.report_player(reporter, match, cheat.pk, "other", "Secret words")
    assert refusals_about(administrator, cheat, other) == {"own_case"}
    assert refused(reports.dismiss_report, administrator, report.pk) == "own_case"
    assert refused(reports.uphold_report, administrator, report.pk) == "own_case"
    assert ("new report" in heard(administrator), "new report" in heard(moderator)) == (False, True)

    reports.dismiss_report(moderator, report.pk, "Secret words")
    assert refusals_about(administrator, cheat, other) == {"own_case"}
    paths = ["/moderation/log/", report.get_absolute_url(), f"/moderation/players/{cheat.pk}/"]
    paths += ["/api/v1/moderation/reports/", "/api/v1/moderation/decisions/"]
    assert all("Secret words" in browser(moderator).get(path).text for path in paths)
    paths += [f"/admin/fair_play/report/{report.pk}/change/"]
    paths += [f"/admin/fair_play/decision/{Decision.objects.get().pk}/change/"]
    own = browser(administrator)
    assert [path for path in paths if "Secret words" in own.get(path).text] == []
    assert own.get(f"/moderation/matches/{match.pk}/").status_code == 403


def test_a_moderator_learns_nothing_of_reports_about_her_or_her_bot(administrator, moderator):
    ann, (bot, _) = person(), create_bot(administrator, "Buzz")
    for accused in (administrator, bot):
        reports.dismiss_report(moderator, reports.report_page(ann, accused, "name").pk, "Secret")
    own = Program.of(administrator)
    for path in ("moderation/reports/", "moderation/decisions/", "me/record/"):
        assert own.listed(path) == []
    assert "Secret" not in own.get("me/export/").text
    assert error(own.post(f"moderation/players/{bot.pk}/warn/", {"reason": "Why"}))[1] == "own_case"
    bans.warn_player(administrator, ann.pk, "Reporting a moderator makes nobody safe")


def test_a_quarrel_ends_a_month_after_it_is_decided(moderator, time):
    other, cheat = appoint("other"), person()
    report = reports.report_page(moderator, cheat, "name")
    time.jump(40 * DAY_MS)
    reports.dismiss_report(other, report.pk)
    time.jump(29 * DAY_MS)
    assert refused(bans.warn_player, moderator, cheat.pk, "Why") == "own_case"
    time.jump(2 * DAY_MS)
    bans.warn_player(moderator, cheat.pk, "Why")
    assert not reports.reports_for(moderator).exists()


def test_a_moderator_cannot_ban_whom_she_is_playing(moderator):
    opponent = person()
    open_table([moderator, opponent])
    assert refused(bans.ban_from_site, moderator, opponent.pk, "Why") == "own_case"


def test_nor_decide_about_what_she_runs_plays_in_or_reported(moderator):
    refereed, playing, reported, club = Cup(), Cup(people=1), Cup(), Club()
    refereed.event.organization.memberships.create(player=moderator, role="referee")
    entering.join_event(moderator, playing.id)
    playing.start()
    club.ladder.rungs.create(player=moderator, place=5)
    reports.report_page(moderator, reported.event, "name")
    own = [refereed.event, refereed.event.organization, playing.event, reported.event, club.ladder]
    for thing in own:
        for service in (takedowns.hide, takedowns.cancel, takedowns.restore):
            assert refused(service, moderator, thing, "Why") == "own_case"
        assert refused(words.erase_words, moderator, thing, ["name"], "Why") == "own_case"
    assert refused(bans.ban_from_site, moderator, reported.organizer.pk, "Why") == "own_case"

    reports.report_page(person(), refereed.event, "name")
    takedowns.hide(appoint("other"), refereed.event, "Why")
    for path in ("reports", "decisions", "takedowns"):
        assert Program.of(moderator).listed(f"moderation/{path}/") == []


def test_a_report_that_no_moderator_may_decide_waits_for_another(administrator):
    ann = person()
    reports.report_player(ann, ended(ann, administrator), administrator.pk, "stalling")
    assert "appoint one" in heard(ann)
    assert "needs another moderator" in browser(administrator).get("/moderation/").text
    other = appoint("other")
    assert "needs another moderator" not in browser(administrator).get("/moderation/").text
    assert reports.open_reports(other).count() == 1


def test_no_moderator_shuts_out_an_administrator(administrator, moderator):
    User.objects.filter(player=administrator).update(is_active=False)
    assert refused(bans.ban_from_site, moderator, administrator.pk, "Why") == "is_staff"
    assert refused(bans.suspend_player, moderator, administrator.pk, 1, "Why") == "is_staff"


def test_leaving_the_staff_does_not_make_her_own_event_anothers(moderator):
    club = founding.create_organization(person(), "Club")
    club.memberships.create(player=moderator, role="organizer")
    event = organizing.create_event(moderator, terms(), club.slug)
    takedowns.hide(appoint("other"), event, "Why")
    memberships.leave_organization(moderator, club.pk)
    assert refused(takedowns.restore, moderator, event, "Why") == "own_case"
