from datetime import timedelta
from zoneinfo import ZoneInfo

import icalendar
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.tournaments.events.cup import person
from tests.tournaments.ranked.ladders.club import Club, in_hours, work
from tournaments.core import clock
from tournaments.ranked.ladders import joining, vacations
from tournaments.ranked.models import Challenge

pytestmark = pytest.mark.usefixtures("db", "time", "nudges")


def test_the_ladder_says_whom_i_can_challenge_and_why_not_the_others(client):
    club = Club("abcdef", challenge_range=4)
    vacations.start_vacation(club["b"], club.id, 3)
    club.challenge("dc")
    club.play("fe", "e")
    client.force_login(club["f"].user)
    rungs = client.get(club.url).text.split('<li class="rung')[1:]
    words = ["More than 4 places", "On vacation", "Busy defending", "Challenge player-d", "rematch"]
    assert [word in rung for word, rung in zip(words, rungs, strict=False)] == [True] * 5
    assert sum('aria-label="Challenge ' in rung for rung in rungs) == 1


def test_a_longer_ladder_costs_no_more_queries(client):
    def cost():
        with CaptureQueriesContext(connection) as queries:
            for path in (club.url, f"{club.url}history/", "/ladders/"):
                assert client.get(path).status_code == 200
        return len(queries)

    club = Club()
    client.force_login(club["d"].user)
    club.play("ba", "b")
    before = cost()
    joining.join_ladder(person(), club.id)
    club.play("dc", "d")
    club.challenge("cb")
    assert cost() == before


def test_a_time_is_typed_in_ones_own_zone_accepted_and_put_in_a_calendar(client):
    club = Club("ab")
    start = (clock.now() + timedelta(days=2)).replace(second=0, microsecond=0)
    typed = start.astimezone(ZoneInfo("Asia/Tokyo")).strftime("%Y-%m-%dT%H:%M")
    client.force_login(club["b"].user)
    offer = {"time_2": typed, "time_zone": "Asia/Tokyo"}
    page = client.post(f"{club.url}challenge/{club['a'].pk}/", offer).url
    client.force_login(club["a"].user)
    assert f'value="{start.isoformat()}"' in client.get(page).text
    client.post(f"{page}accept/", {"time": start.isoformat()})
    (entry,) = icalendar.Calendar.from_ical(client.get(f"{page}calendar.ics").content).events
    assert entry.start == Challenge.objects.get().starts_at == start
    assert entry.alarms.times[0].trigger == start - timedelta(minutes=15)


@pytest.mark.parametrize("typed", ["soon", "0001-01-01T00:00", "2001-01-01T10:00", "9999-12-30"])
def test_a_bad_time_is_explained_and_kept(client, typed):
    club = Club("ab")
    client.force_login(club["b"].user)
    offer = {"time_1": typed, "time_zone": "Asia/Tokyo"}
    text = client.post(f"{club.url}challenge/{club['a'].pk}/", offer).text
    assert "errorlist" in text
    assert f'value="{typed}"' in text


def test_offered_times_are_private_and_stale_ids_are_harmless(client):
    club, offer = Club("abc"), in_hours(7)
    challenge = club.challenge("ba", offer)
    page = challenge.get_absolute_url()
    client.force_login(club["c"].user)
    assert offer.times[0].isoformat() not in client.get(page).text
    assert client.get(f"{club.url}challenges/{10**30}/").status_code == 404
    assert client.get(f"{club.url}challenge/{10**30}/").status_code == 302
    client.force_login(club["a"].user)
    for time in ("", "\0", "2030-01-01T10:00", "now"):
        assert client.post(f"{page}accept/", {"time": time}).status_code == 302
    assert work(challenge).status == "arranging"


def test_a_ladder_is_listed_with_its_organization_its_players_and_ranked_play(client):
    club = Club("a")
    pages = [club.ladder.organization.get_absolute_url(), club["a"].get_absolute_url(), "/ranked/"]
    assert [club.url in client.get(page).text for page in pages] == [True] * 3
