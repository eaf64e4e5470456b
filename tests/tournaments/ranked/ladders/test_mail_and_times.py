"""What keeps a player from forfeiting a challenge unawares."""

from datetime import timedelta
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

import pytest
from allauth.account.models import EmailAddress
from django.test import Client

from tests.frontend.api.program import Program
from tests.tournaments.events.cup import person
from tests.tournaments.ranked.ladders.club import Club, in_hours
from tournaments.core import clock
from tournaments.notices import mail, opt_outs
from tournaments.players.accounts import rename_player
from tournaments.ranked.ladders import challenging, organizing

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time")]


def test_warnings_of_a_forfeit_outlast_mail_about_events_and_have_their_own_switch(
    settings, mailoutbox
):
    settings.SENDS_MAIL = True
    club = Club("abc", max_open_challenges=2)
    EmailAddress.objects.create(user=club["a"].user, email="a@example.org", verified=True)
    opt_outs.choose_mail(club["a"], wanted=False)
    challenge = club.challenge("ba", in_hours(30))
    mail.send_due_mail()
    challenging.concede_challenge(club["b"], challenge.pk)
    mail.send_due_mail()
    (warning,) = mailoutbox
    assert "or you lose the challenge" in warning.body

    opt_outs.choose_mail(club["a"], wanted=True)
    link = urlsplit(warning.extra_headers["List-Unsubscribe"].strip("<>"))
    Client().post(f"{link.path}?{link.query}", {"List-Unsubscribe": "One-Click"})
    club.challenge("ca", in_hours(30))
    mail.send_due_mail()
    me = Program.of(club["a"]).get("me/").json()
    assert (len(mailoutbox), me["wants_mail"], me["wants_ladder_warnings"]) == (1, True, False)


def test_a_time_with_no_offset_is_local_to_whoever_gives_it():
    club, tokyo = Club("ab", time_zone="America/New_York"), "Asia/Tokyo"
    start = (clock.now() + timedelta(days=1)).replace(microsecond=0)

    def wall(zone):
        return start.astimezone(ZoneInfo(zone)).replace(tzinfo=None).isoformat()

    at = f"ladders/{club.id}/challenges/"
    offer = {"defender": club["a"].pk, "times": [wall(tokyo)], "time_zone": tokyo}
    sent = Program.of(club["b"]).post(at, offer).json()
    Program.of(club["a"]).post(f"{at}{sent['id']}/accept/", {"time": wall("America/New_York")})
    assert club.ladder.challenges.get().starts_at == start


def test_a_player_is_invited_by_the_name_that_pages_show():
    club, ana = Club(""), person("hb1987")
    rename_player(ana, "Ana Silva")
    assert organizing.invite_player(club.organizer, club.id, "ana silva") == ana


def test_the_offset_of_a_default_time_is_refused_and_not_dropped():
    club = Club("")
    program, at = Program.of(club.organizer), f"ladders/{club.id}/"
    assert program.patch(at, {"default_time": "18:00+02:00"}).status_code == 400
    assert program.patch(at, {"default_time": "18:00"}).json()["default_time"] == "18:00:00"
