import re

import pytest

from tests.support.rated import correct, decide, finish, members, open_table, recount_all
from tournaments.core import clock
from tournaments.matches.listings import with_players
from tournaments.matches.models import Match
from tournaments.matches.referee.outcome import Source
from tournaments.matches.referee.state import Kind
from tournaments.players.guests import create_guest
from tournaments.players.models import Player
from tournaments.ratings import boards, listings, overall, trophies
from tournaments.ratings.explanations import explain_change, why_unrated
from tournaments.ratings.head_to_head import rivalries
from tournaments.ratings.models import OverallRating, Trophy
from tournaments.ratings.overall import overall_score

pytestmark = pytest.mark.django_db
TEAMS = {"game": "bee-careful", "options": {"teams": True}}
DAY_MS = 86_400_000


def words(answer):
    return " ".join(re.sub("<[^>]*>", "", answer.text.replace("</td>", " ")).split())


def seated(match):
    match = with_players(Match.objects.all()).get(pk=match.pk)
    return [(match, seat) for seat in match.seats.all()]


def test_the_overall_score_rewards_neither_doubt_nor_staying_away():
    settled = (1700, 60)
    assert overall_score([settled] * 3) == pytest.approx(1700 - 60 / 3**0.5)
    assert overall_score([settled]) == overall_score([settled, (1500, 200)])
    assert overall_score([settled]) < overall_score([settled, (1500, 60)])
    for rating in (1300, 1700):
        assert overall_score([(rating, 150)]) < overall_score([(rating, 60)])


def test_the_overall_board_joins_the_standard_games_and_follows_corrections(client):
    ann, bob, cat = members("ann", "bob", "cat")
    finish([ann, bob])
    finish([ann, bob], game="hummingbirds")
    finish([cat, bob], game="bee-careful", options={"bees": 3})
    last = finish([cat, ann], game="bee-careful")
    assert list(overall.differences()) == []
    recount_all()
    assert [row.player for row in boards.overall_board(with_bots=False)] == [ann, cat, bob]
    assert "ann 1468 1532 1532" in words(client.get("/leaderboards/overall/"))

    correct(last, [1, 1], Source.VOID)
    recount_all()
    assert [row.player for row in boards.overall_board(with_bots=False)] == [ann, bob]
    assert list(overall.differences()) == []
    OverallRating.objects.filter(player=ann).update(score=2000)
    assert len(list(overall.differences())) == 1


def test_ranked_hummingbirds_counts_overall_unless_the_printed_game_was_played_more(client):
    ann, bob, cat = members("ann", "bob", "cat")
    ranked = "/leaderboards/hummingbirds/open-clock/"
    assert 'href="/leaderboards/hummingbirds/"' in client.get("/leaderboards/overall/").text
    assert f'aria-current="page" href="{ranked}"' in client.get("/leaderboards/hummingbirds/").text
    assert client.get(ranked).status_code == 200
    for _ in range(2):
        finish([cat, bob], game="hummingbirds")
    recount_all()
    finish([ann, bob], game="hummingbirds", options={"variant": "open-clock"})
    recount_all()
    assert {one.player: one.pool.variant for one in overall.counted_ratings()} == {
        ann: "open-clock",
        bob: "",
        cat: "",
    }
    assert OverallRating.objects.filter(player=ann).exists()
    assert list(overall.differences()) == []


def test_a_board_has_an_end_and_leaves_out_the_banned(client, monkeypatch):
    monkeypatch.setattr(boards, "LENGTH", 2)
    ann, bob, cat = members("ann", "bob", "cat")
    finish([ann, bob, cat])
    recount_all()
    client.force_login(cat.user)
    paths = ["/leaderboards/beesmart/", "/leaderboards/overall/"]
    assert all(
        "You are 3rd. This board shows the best 2." in words(client.get(path)) for path in paths
    )
    assert "on the leaderboard" not in client.get(cat.get_absolute_url()).text

    Player.objects.filter(pk=ann.pk).update(banned_at=clock.now())
    assert all("You are 2nd" in words(client.get(path)) for path in paths)
    assert "is banned" in client.get(ann.get_absolute_url()).text


def test_head_to_head_counts_pairs_but_not_partners_voids_or_absentees():
    ann, bob, cat, dan = members("ann", "bob", "cat", "dan")
    finish([ann, bob, cat], [2, 1, 2])
    finish([ann, bob, cat, dan], [1, 3, 1, 3], **TEAMS)
    correct(open_table([ann, bob, dan]), [1, 2, 3], forfeits=(3,))
    correct(finish([ann, dan]), [1, 1], Source.VOID)
    found = rivalries(ann, listings.match_history(ann, None), 5)
    assert [(one.opponent, one.ahead, one.level, one.behind) for one in found] == [
        (bob, 2, 0, 1),
        (cat, 0, 1, 0),
        (dan, 1, 0, 0),
    ]


def test_a_visitor_sees_their_own_record_and_no_strangers_private_match(client):
    ann, bob, cat = members("ann", "bob", "cat")
    private, other = finish([ann, bob], listed=False), finish([ann, cat])
    assert "bob" not in client.get(ann.get_absolute_url()).text
    client.force_login(bob.user)
    page = client.get(ann.get_absolute_url(), {"with": bob.pk})
    assert "You against ann 0 – 0 – 1" in words(page)  # noqa: RUF001
    assert (private.pk in page.text, other.pk in page.text) == (True, False)
    for wrong in ("x", "\0", "9" * 30, "²"):
        assert other.pk in client.get(ann.get_absolute_url(), {"with": wrong}).text


def test_awarding_again_replaces_a_contests_trophies(client):
    ann, bob = members("ann", "bob")
    about = {"title": "<i>Spring</i>", "link": "/seasons/1/", "won_at": clock.now()}
    for ranks in ({ann.pk: 1, bob.pk: 2}, {bob.pk: 1}, {bob.pk: 1}):
        trophies.award(Trophy.Kind.SEASON, "1", ranks, **about)
    assert list(Trophy.objects.values_list("player", "rank")) == [(bob.pk, 1)]
    assert "1st &lt;i&gt;Spring" in words(client.get(bob.get_absolute_url()))


@pytest.mark.parametrize(("places", "table"), [([2, 1, 2, 4], {}), ([1, 3, 1, 3], TEAMS)])
def test_the_points_against_each_opponent_add_up_to_the_change(places, table):
    players = members("ann", "bob", "cat", "dan")
    for n in range(3):
        finish([*players[:2], *members(f"x{n}", f"y{n}")], [3, 1, 3, 1], **table)
    for match, seat in seated(finish(players, places, **table)):
        why = explain_change(match, seat)
        assert sum(duel.points for duel in why.duels) == why.row.change
        assert len(why.duels) == (1 if table else 3)
        for duel in why.duels:
            own, theirs = places[seat.number - 1], places[duel.opponents[0].number - 1]
            assert duel.score == (own < theirs) + (own == theirs) / 2
            assert duel.score == 0.5 or (duel.points > 0) == (own < theirs)


def test_the_result_says_why_and_names_an_absence(client, time):
    ann, bob = members("ann", "bob")
    client.force_login(ann.user)
    first = words(client.get(f"/matches/{finish([ann, bob]).pk}/result/"))
    assert "1500 → 1532" in first
    assert "bob 50% won +32" in first
    time.jump(30 * DAY_MS)
    assert "30 days without a match" in client.get(f"/matches/{finish([ann, bob]).pk}/result/").text
    decide(waiting := open_table([ann, bob]), [1, 2])
    assert "being worked out" in client.get(f"/matches/{waiting.pk}/result/").text


def test_each_unrated_seat_is_told_why():
    ann, bob, cat = members("ann", "bob", "cat")
    correct(absent := open_table([ann, bob, cat]), [1, 2, 3], forfeits=(3,))
    correct(walkover := open_table([ann, bob]), [1, 2], Source.WALKOVER, forfeits=(2,))
    correct(void := open_table([ann, bob]), [1, 1], Source.VOID)
    for match, reasons in [
        (finish([ann, bob], kind=Kind.CASUAL), ["Only ranked"] * 2),
        (finish([ann, create_guest()]), ["two sides", "as a guest"]),
        (absent, ["", "", "You forfeited"]),
        (walkover, ["by forfeit"] * 2),
        (void, ["without a result"] * 2),
    ]:
        for seat, reason in zip(seated(match), reasons, strict=True):
            assert reason in why_unrated(*seat)
            assert bool(why_unrated(*seat)) == bool(reason) == (explain_change(*seat) is None)
