import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from frontend.pages.ranked import leaderboards
from tests.support.rated import correct, finish, members, open_table, recount_all
from tournaments.matches.referee.outcome import Source
from tournaments.matches.referee.state import Kind
from tournaments.players.accounts import delete_player, rename_player
from tournaments.players.guests import create_guest
from tournaments.players.house_bots import house_bots
from tournaments.ratings import ledger

pytestmark = pytest.mark.django_db
BOARD = "/leaderboards/beesmart/"
OVERALL = "/leaderboards/overall/"


def names(answer):
    return re.findall(r'class="player-link"[^>]*><bdi>(.*?)</bdi>', answer.text)


def queries(client, path):
    with CaptureQueriesContext(connection) as captured:
        assert client.get(path).status_code == 200
    return len(captured)


@pytest.mark.parametrize("path", ["/leaderboards/", BOARD, OVERALL])
def test_a_leaderboard_hides_bots_until_asked_and_says_so(client, path):
    assert "Nobody is rated here yet" in client.get(path).text
    daisy, clover = house_bots("easy", 2)
    finish([daisy, clover])
    recount_all()
    assert names(client.get(path)) == []
    assert '"?bots=1">Show bots' in client.get(path).text

    ann, bob = members("ann", "bob")
    finish([daisy, bob, ann])
    recount_all()
    boards = 2 if path == "/leaderboards/" else 1
    assert names(client.get(path)) == ["bob", "ann"] * boards
    with_bots = client.get(path, {"bots": 1})
    assert names(with_bots) == ["Daisy", "bob", "Clover", "ann"] * boards
    assert with_bots.text.count("easy bot") == 2 * boards


def test_a_variant_has_its_own_leaderboard(client):
    finish(members("ann", "bob"), game="hummingbirds", options={"variant": "open-clock"})
    assert names(client.get("/leaderboards/hummingbirds/")) == ["ann", "bob"]
    assert "Nobody is rated" not in client.get("/leaderboards/hummingbirds/standard/").text
    standard = client.get("/leaderboards/hummingbirds/standard/")
    assert names(standard) == []
    assert "/leaderboards/hummingbirds/open-clock/" in standard.text
    assert names(client.get("/leaderboards/hummingbirds/open-clock/")) == ["ann", "bob"]


def test_a_games_leaderboard_opens_on_a_variant_that_has_players(client):
    finish(members("ann", "bob"), game="hummingbirds")
    finish(members("cy", "di"), game="bee-careful", options={"bees": 3})
    assert names(client.get("/leaderboards/hummingbirds/")) == ["ann", "bob"]
    assert names(client.get("/leaderboards/bee-careful/")) == ["cy", "di"]
    finish(members("ed", "flo"), game="hummingbirds", options={"variant": "open-clock"})
    assert names(client.get("/leaderboards/hummingbirds/")) == ["ed", "flo"]


@pytest.mark.parametrize(
    "path", ["/leaderboards/chess/", f"{BOARD}blitz/", "/players/0/", f"/players/{10**30}/"]
)
def test_a_wrong_address_is_not_found(client, path):
    assert client.get(path).status_code == 404


def test_a_leaderboard_has_pages_and_leads_to_my_row(client, monkeypatch):
    monkeypatch.setattr(leaderboards, "PAGE_SIZE", 2)
    players = members("ann", "bob", "cat")
    finish(players)
    client.force_login(players[2].user)

    assert '"?bots=1&amp;page=2#me">3rd<' in client.get(BOARD, {"bots": 1}).text
    pages = [names(client.get(BOARD, {"page": page})) for page in ("x", 2, 99)]
    assert pages == [["ann", "bob"], ["cat"], ["cat"]]


def test_more_players_and_matches_cost_no_more_queries(client):
    ann, *others = members(*(f"p{number}" for number in range(9)))
    client.force_login(ann.user)
    paths = ["/leaderboards/", BOARD, OVERALL, ann.get_absolute_url(), "/accounts/export/"]
    finish([ann, others[0]])
    recount_all()
    few = [queries(client, path) for path in paths]
    for other in others:
        finish([ann, other])
    recount_all()
    assert [queries(client, path) for path in paths] == few


def test_a_players_page_has_the_rating_its_chart_and_each_change(client):
    ann, bob = members("ann", "bob")
    match = finish([ann, bob])
    page = client.get(ann.get_absolute_url()).text
    for part in ("1st on the leaderboard", "provisional", "From 1500 to 1532", "+32", match.pk):
        assert part in page


def test_every_kind_of_ending_has_a_line_in_the_history(client):
    ann, bob, cat, dan = members("ann", "bob", "cat", "dan")
    correct(open_table([ann, bob]), [2, 1], Source.WALKOVER, forfeits=(1,))
    correct(open_table([ann, None], kind=Kind.CASUAL), [1, 1], Source.VOID)
    finish([ann, bob, cat, dan], [1, 3, 1, 3], game="bee-careful", options={"teams": True})
    text = re.sub("<[^>]*>", "", client.get(ann.get_absolute_url()).text)
    for part in ("absent", "No result", "Bee-Careful with cat against bob, dan"):
        assert part in text


def test_a_private_table_is_shown_only_to_those_who_sat_at_it(client):
    ann, bob, cat = members("ann", "bob", "cat")
    match = finish([ann, bob], kind=Kind.CASUAL, listed=False)

    def sees_it():
        return match.pk in client.get(ann.get_absolute_url()).text

    assert not sees_it()
    for viewer in (ann, bob, cat):
        client.force_login(viewer.user)
        assert sees_it() == (viewer != cat)


def test_the_result_card_is_refreshed_and_shows_each_change(client, monkeypatch):
    monkeypatch.setattr(ledger, "refresh_pages", (refreshed := []).append)
    match = finish([*members("ann", "bob"), create_guest()])
    card = client.get(f"/matches/{match.pk}/result/").text
    assert refreshed == [f"match:{match.pk}"]
    for part in ("1532", "+32", "1468", "\N{MINUS SIGN}32", "unrated"):
        assert part in card


def test_a_deleted_player_has_no_page_rank_or_link(client):
    ann, bob = members("ann", "bob")
    finish([ann, bob])
    delete_player(ann)
    assert client.get(ann.get_absolute_url()).status_code == 410
    assert names(client.get(BOARD)) == ["bob"]
    page = client.get(bob.get_absolute_url())
    assert "Former player" in page.text
    assert names(page) == []


def test_a_name_stays_text(client):
    ann, bob = members("ann", "bob")
    finish([ann, bob])
    rename_player(ann, "<i>Ann</i>")
    for path in (BOARD, ann.get_absolute_url(), bob.get_absolute_url()):
        text = client.get(path).text
        assert "&lt;i&gt;Ann" in text
        assert "<i>" not in text
