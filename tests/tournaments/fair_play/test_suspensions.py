from datetime import timedelta

import pytest

from tests.frontend.api.program import Program, error
from tests.tournaments.events.cup import Cup, person, refused
from tests.tournaments.fair_play.court import DAY_MS, browser, ended, fresh, heard, work
from tests.tournaments.ranked.ladders.club import Club
from tournaments.core import clock
from tournaments.events.actions.entrants import entering
from tournaments.fair_play import bans, reports
from tournaments.fair_play.models import Expulsion
from tournaments.players.bot_accounts import create_bot

pytestmark = pytest.mark.django_db


def test_a_warning_is_told_and_stays_on_their_record(moderator):
    ann = person()
    report = reports.report_page(person("teller"), ann, "name")
    browser(moderator).post(report.get_absolute_url(), {"action": "warn", "reason": "Be kind"})
    assert ("Be kind" in heard(ann), fresh(report).status) == (True, "upheld")
    assert "/accounts/record/" in browser(ann).get("/accounts/").text
    record = browser(ann).get("/accounts/record/").text
    assert ("Be kind" in record, "teller" in record) == (True, False)


def test_a_suspension_ends_by_itself_and_costs_nothing_that_comes_after_it(moderator, time):
    club, soon, later = Club(), Cup(), Cup(starts_at=clock.now() + timedelta(days=9))
    ann, (bot, secret) = club["a"], create_bot(club["a"], "Buzz")
    for cup in (soon, later):
        entering.join_event(ann, cup.id)
    own, case = Program.of(ann), f"moderation/players/{ann.pk}/"
    suspension = Program.of(moderator).post(f"{case}suspend/", {"days": 3, "reason": "Why"})
    assert suspension.status_code == 204
    work()
    time.jump(3 * DAY_MS - 60_000)
    work()
    assert error(own.get("me/")) == error(Program(secret).get("me/")) == (401, "banned")
    assert (soon.placed, later.placed, club.order) == ([], [ann], "abcd")

    time.jump(60_000)
    work()
    assert own.get("me/").status_code == Program(secret).get("me/").status_code == 200
    work()
    assert (fresh(bot).banned_at, Expulsion.objects.count()) == (None, 0)
    assert ("has ended" in heard(ann), "has suspended" in heard(ann)) == (True, False)


def test_a_suspension_takes_nothing_down_and_a_ban_that_follows_it_does_not_end(moderator, time):
    cup = Cup()
    by = (moderator, cup.organizer.pk)
    assert refused(bans.suspend_player, *by, 0, "Why") == "bad_days"
    bans.suspend_player(*by, 1, "Why")
    work()
    assert cup.event.is_public
    bans.ban_from_site(*by, "Why")
    assert refused(bans.suspend_player, *by, 1, "Why") == "already_banned"
    time.jump(2 * DAY_MS)
    work()
    assert (fresh(cup.organizer).is_banned_for_good, cup.event.is_hidden) == (True, True)


def test_a_bots_own_suspension_does_not_end_its_owners_ban_on_it(moderator, time):
    owner = person()
    bot, _ = create_bot(owner, "Buzz")
    bans.suspend_player(moderator, bot.pk, 1, "Why")
    bans.ban_from_site(moderator, owner.pk, "Why")
    time.jump(2 * DAY_MS)
    work()
    assert fresh(bot).is_banned_for_good
    bans.lift_ban(moderator, owner.pk, "Why")
    assert (fresh(bot).banned_at, fresh(bot).name) == (None, "Buzz")


def test_a_ban_takes_the_ladder_place_and_lifting_it_gives_it_back(moderator):
    club = Club()
    bans.ban_from_site(moderator, club["b"].pk, "Why")
    work()
    assert club.order == "acd"
    bans.lift_ban(moderator, club["b"].pk, "Why")
    work()
    assert club.order == "abcd"


@pytest.mark.parametrize("by_page", [True, False])
def test_a_ban_voids_the_ticked_matches_or_does_neither(moderator, by_page):
    cheat = person()
    match, kept = ended(cheat, person()), ended(cheat, person())

    def ban(*ids):
        if by_page:
            form = {"action": "ban", "reason": "Why", "match_ids": ids}
            browser(moderator).post(f"/moderation/players/{cheat.pk}/", form)
        else:
            body = {"reason": "Why", "matches": ids}
            Program.of(moderator).post(f"moderation/players/{cheat.pk}/ban/", body)
        return bool(fresh(cheat).banned_at), [fresh(one).revision for one in (match, kept)]

    assert ban(match.pk, "nothing") == (False, [1, 1])
    assert ban(match.pk) == (True, [2, 1])


def test_a_flood_of_reports_mails_a_moderator_once_an_hour(moderator, time):
    rude = person()
    for wait_ms in (0, 60_000, 3_600_000):
        time.jump(wait_ms)
        reports.report_page(person(), rude, "name")
    letters = [bool(one.letter) for one in moderator.notices.order_by("pk")]
    assert letters == [True, False, True]


def test_closing_a_report_does_not_drop_what_is_ticked(moderator):
    cheat, ann = person(), person()
    report = reports.report_player(ann, match := ended(cheat, ann), cheat.pk, "assistance")
    form = {"action": "uphold", "match_ids": [match.pk]}
    page = browser(moderator).post(report.get_absolute_url(), form)
    assert (f'id="tick-{match.pk}" checked' in page.text, fresh(report).is_open) == (True, True)
