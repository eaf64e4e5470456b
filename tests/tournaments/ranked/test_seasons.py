from datetime import timedelta
from functools import partial

import pytest
from django.db import IntegrityError, connection, transaction
from django.test.utils import CaptureQueriesContext

from tests.support.racing import race
from tests.support.rated import decide, members, open_table, rate_all
from tests.tournaments.events.cup import told
from tournaments.core import clock
from tournaments.matches.models import Result
from tournaments.matches.referee.outcome import Source
from tournaments.matches.referee.state import Kind
from tournaments.matches.settling import settle_results
from tournaments.players.accounts import delete_player
from tournaments.players.models import Player
from tournaments.ranked.models import QueueMatch, Season, SeasonArrival, SeasonStanding
from tournaments.ranked.seasons import listings, standings, turnover
from tournaments.ranked.seasons.formula import DAY_MS
from tournaments.ranked.seasons.verification import differences
from tournaments.ratings.models import Rating, Trophy
from workers.matches import RESULT_LISTENERS
from workers.ranked import sweep_seasons

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("nudges")]


@pytest.fixture
def pair(time):
    sweep_seasons()
    return members("ana", "ben")


@pytest.fixture
def play(time):
    def play(players, times=1, places=None, **table):
        for _ in range(times):
            time.jump(1000)
            match = open_table(players, kind=Kind.RANKED, **table)
            QueueMatch.objects.create(match=match)
            rule(match, places or range(1, len(players) + 1))
        return match

    return play


def rule(match, places, source=Source.REFEREE, **outcome):
    result = decide(match, places, source, **outcome)
    settle_results(Result.objects.filter(pk=result.pk), RESULT_LISTENERS)
    work()


def work():
    for arrival in SeasonArrival.objects.all():
        standings.count_arrival(arrival.pk)
    for standing in SeasonStanding.objects.filter(due_at__lte=clock.now()):
        standings.count_absence(standing.pk)


def table(number=1):
    rows = listings.table(Season.objects.get(pk=number), "beesmart", "")
    return [(row.rank, row.player.name, row.points) for row in rows]


def pass_the_end(time, days=0):
    time.jump(clock.to_ms(listings.current_season().due_at) - clock.now_ms() + days * DAY_MS)


def test_players_are_placed_promoted_and_relegated_and_told_once(pair, play):
    ana, ben = pair
    play(pair, 4)
    assert table() == []
    play(pair, places=[2, 1])
    assert table() == [(1, "ana", 200), (2, "ben", 50)]
    play([ben, ana], 2)
    work()
    assert table() == [(1, "ana", 165), (2, "ben", 110)]
    assert told("season-placed") == [ana, ben]
    assert (told("season-relegated"), told("season-promoted")) == ([ana], [ben])
    assert list(differences()) == []


def test_corrections_and_voids_give_what_a_clean_history_would(pair, play):
    first, second = play(pair), play(pair)
    play(pair, 4)
    rule(first, [2, 1])
    rule(second, [1, 1], Source.VOID)
    play(members("cy", "di"), places=[2, 1])
    play(list(Player.objects.filter(name__in=["cy", "di"]).order_by("pk")), 4)
    assert table() == [(1, "ana", 200), (1, "cy", 200), (3, "ben", 50), (3, "di", 50)]


def test_only_the_queues_played_matches_count_and_teams_have_their_own_table(pair, play):
    rule(open_table(pair, kind=Kind.RANKED), [1, 2])
    rule(play(pair), [1, 2], Source.WALKOVER, forfeits=(2,))
    assert not SeasonStanding.objects.exists()
    play(
        [*pair, *members("cy", "di")], 1, [1, 3, 1, 3], game="bee-careful", options={"teams": True}
    )
    rows = SeasonStanding.objects.order_by("player").values_list("pool__variant", "points")
    assert list(rows) == [("teams", 50), ("teams", 0), ("teams", 50), ("teams", 0)]


def test_absence_is_warned_of_and_costs_points_but_no_rating(pair, play, time, client):
    play(pair, 5)
    rate_all()
    ratings = list(Rating.objects.order_by("pk").values())
    time.jump(5 * DAY_MS)
    work()
    assert (told("season-decay"), table()[0]) == ([pair[0]], (1, "ana", 250))
    client.force_login(pair[0].user)
    assert "you lose 10 points a day" in client.get("/ranked/").text
    time.jump(3 * DAY_MS)
    work()
    assert (told("season-decay"), table()[0]) == ([pair[0]], (1, "ana", 230))
    assert list(Rating.objects.order_by("pk").values()) == ratings
    assert list(differences()) == []


def test_a_season_waits_for_the_ratings_and_the_next_covers_the_downtime(
    pair, play, time, settings
):
    play(pair, 5)
    pass_the_end(time, days=200)
    play(pair)
    turnover.close_season(1)
    assert listings.current_season().number == 1
    rate_all()
    settings.SEASON_DAYS = 10
    turnover.close_season(1)
    work()
    first, second = Season.objects.order_by("number")
    assert second.starts_at == first.ends_at
    assert timedelta(days=9) < second.ends_at - clock.now() <= timedelta(days=10)
    assert table() == [(1, "ana", 200), (2, "ben", 0)]
    assert sorted(second.standings.values_list("points", "matches")) == [(0, 1), (50, 1)]


@pytest.mark.django_db(transaction=True)
def test_raced_and_repeated_tasks_open_and_close_once(play, time):
    race(turnover.open_first_season, turnover.open_first_season)
    pair = members("ana", "ben")
    play(pair, 5)
    rate_all()
    pass_the_end(time)
    race(*[partial(turnover.close_season, 1)] * 3)
    turnover.close_season(1)
    assert Season.objects.count() == 2
    assert sorted(Trophy.objects.values_list("player__name", "rank")) == [("ana", 1)]
    assert told("season-closed") == pair


def test_an_archive_never_changes_but_a_deleted_account_is_nameless(pair, play, time, client):
    last = play(pair, 5)
    rate_all()
    pass_the_end(time)
    turnover.close_season(1)
    rule(last, [2, 1])
    delete_player(pair[0])
    assert table() == [(1, pair[0].name, 200), (2, "ben", 0)]
    assert ">ana<" not in client.get("/seasons/1/").text + client.get("/seasons/").text
    for change in (
        partial(SeasonStanding.objects.update, points=1),
        SeasonStanding.objects.all().delete,
        partial(Season.objects.update, closed_at=None),
    ):
        with pytest.raises(IntegrityError, match="closed season"), transaction.atomic():
            change()
    assert list(differences()) == []


def test_the_banned_are_left_out_of_the_table_the_archive_and_the_trophies(pair, play, time):
    play(pair, 5)
    Player.objects.filter(name="ana").update(banned_at=clock.now())
    assert table() == [(1, "ben", 0)]
    rate_all()
    pass_the_end(time)
    turnover.close_season(1)
    assert table() == [(1, "ben", 0)]
    assert list(Trophy.objects.values_list("player__name", "rank")) == [("ben", 1)]


def test_a_season_keeps_its_own_rules_and_verify_sees_a_wrong_standing(pair, play):
    season = Season.objects.get()
    season.settings |= {"placement_matches": 1, "placement_win": 7}
    season.save()
    play(pair)
    assert table() == [(1, "ana", 7), (2, "ben", 0)]
    SeasonStanding.objects.filter(player=pair[0]).update(points=8)
    assert len(list(differences())) == 1


def test_a_visitor_is_shown_the_longest_table_first(pair, play, client):
    play(pair, 5)
    assert client.get("/seasons/1/").context["name"] == "BeeSmart"


def test_the_table_finds_my_row_with_the_same_queries_for_any_size(pair, play, client):
    play(pair, 5)
    client.force_login(pair[1].user)
    client.get("/seasons/1/")
    with CaptureQueriesContext(connection) as few:
        assert 'id="me"' in client.get("/seasons/1/").text
    queries = len(few)
    copied = SeasonStanding.objects.filter(player=pair[0]).values()[0]
    SeasonStanding.objects.bulk_create(
        SeasonStanding(**copied | {"id": None, "player_id": player.pk})
        for player in Player.objects.bulk_create(Player(name=f"p{n}") for n in range(60))
    )
    with CaptureQueriesContext(connection) as many:
        assert '"?page=2#me">62nd of 62' in client.get("/seasons/1/").text
    assert len(many) == queries
    for path in ("/seasons/99999999999999999999/", "/seasons/1/beesmart/other/"):
        assert client.get(path).status_code == 404


def test_the_division_shows_after_a_match_and_on_the_players_page(pair, play, client):
    match = play(pair, 5)
    client.force_login(pair[0].user)
    after = client.get(f"/matches/{match.pk}/result/").text
    assert "Placed in Poppy" in after
    assert "100 points to Sunflower: 4 wins" in after
    assert "Poppy" in client.get(pair[0].get_absolute_url()).text
