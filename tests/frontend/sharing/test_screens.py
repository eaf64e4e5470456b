import re
from html import unescape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.frontend.events.test_following import words
from tests.support.clients import browser_of
from tests.tournaments.events.cup import KNOCKOUT, SWISS, Cup
from tournaments.events.actions.control.announcements import announce
from tournaments.events.models import Event
from tournaments.matches.models import Match

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time")]


def featured(client, cup, pin=""):
    page = client.get(f"{cup.url}projector/", {"feature": pin}).text
    return re.findall(r'<li data-match="(\w+)"', page)


def test_the_projector_features_the_leaders_unless_a_match_or_an_entrant_is_pinned(client):
    cup = Cup(people=4).start().play_round()
    top, other = sorted(cup.running, key=lambda played: cup.entries[0] not in played.sides)
    assert featured(client, cup) == []  # Nobody has sat down, so there is no board yet.
    Match.objects.filter(revision=0).update(status="playing")
    for stale in ("", "0", "\0"):
        assert featured(client, cup, stale) == [top.match_id, other.match_id]
    for pin in (other.match_id, other.sides[0]):
        assert featured(client, cup, pin) == [other.match_id, top.match_id]
    cup.decide(other)
    assert featured(client, cup, other.match_id) == [top.match_id]


def test_the_projector_counts_down_then_shows_pairings_and_announcements_then_the_podium(client):
    cup = Cup(people=2, is_over_the_board=True)
    address = f"{cup.url}projector/"
    page = client.get(address).text
    assert "data-left-ms" in page
    assert "2 entered" in page
    announce(cup.organizer, cup.start().id, "Tea <b>now</b>")
    page = client.get(address).text
    assert "Tea &lt;b&gt;now" in page
    assert re.search(r"Round 1 Table 1 user-\w+", words(page))
    assert 'class="podium"' not in page
    cup.play_out()
    assert 'class="podium"' in client.get(address).text


def test_the_projector_says_nothing_about_who_is_signed_in():
    cup = Cup(people=2).start()
    pages = (browser_of(one).get(f"{cup.url}projector/").text for one in cup.people)
    assert len(set(pages)) == 1


def test_only_the_embed_may_be_framed(client):
    cup = Cup(KNOCKOUT, bots=4).start()
    embed = client.get(f"{cup.url}embed/")
    assert "X-Frame-Options" not in embed
    assert "frame-ancestors *" in embed["Content-Security-Policy"]
    assert "default-src 'self'" in embed["Content-Security-Policy"]
    for path in ("", "projector/", "export/results.json"):
        other = client.get(cup.url + path)
        assert other["X-Frame-Options"] == "DENY"
        assert "frame-ancestors 'none'" in other["Content-Security-Policy"]


@pytest.mark.parametrize(("stage", "part"), [(KNOCKOUT, "bracket-window"), (SWISS, "ranking")])
def test_the_embed_has_no_form_and_neither_reads_nor_sets_a_cookie(stage, part):
    cup = Cup(stage, people=2).start()
    response = browser_of(cup.people[0]).get(f"{cup.url}embed/?theme=%22&from=x&stage=9")
    assert f'class="{part}' in response.text
    assert cup.people[1].name in response.text
    assert "<form" not in response.text
    assert not response.cookies
    assert not response.wsgi_request.session.accessed


@pytest.mark.parametrize(
    ("change", "is_shared"),
    [
        ({"visibility": "unlisted"}, True),
        ({"visibility": "invited"}, False),
        ({"status": "draft"}, False),
    ],
)
def test_an_event_that_is_not_for_everyone_is_not_embedded_even_for_its_organizer(
    client, change, is_shared
):
    cup = Cup(name='The "big" <night>')
    Event.objects.update(**change)
    organizer, expected = browser_of(cup.organizer), 200 if is_shared else 404
    embed = organizer.get(f"{cup.url}embed/")
    assert (embed.status_code, "night" in embed.text) == (expected, is_shared)
    for path in ("projector/", "export/results.json"):
        assert client.get(cup.url + path).status_code == expected
        assert organizer.get(cup.url + path).status_code == 200
    tab = organizer.get(f"{cup.url}manage/share/").text
    snippets = [unescape(one) for one in re.findall('value="(&lt;iframe[^"]*)"', tab)]
    titled = f'{cup.url}embed/" title="The &quot;big&quot; &lt;night&gt;"'
    assert [titled in one for one in snippets] == [True] * is_shared


def test_each_page_and_file_takes_the_same_queries_at_any_size():
    def counts(bots):
        cup = Cup(bots=bots).start().play_round()
        client, counted = browser_of(cup.organizer), []
        for path in ("projector/", "embed/", "export/results.xlsx", "manage/share/"):
            with CaptureQueriesContext(connection) as queries:
                assert client.get(cup.url + path).status_code == 200
            counted.append(len(queries))
        return counted

    assert counts(2) == counts(8)
