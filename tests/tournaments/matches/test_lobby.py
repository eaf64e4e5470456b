from functools import partial

import pytest

from games.refusal import Refusal
from games.registry import get_game
from tests.support.matches import StoredTable
from tests.support.racing import race
from tournaments.matches import listings, lobby, play
from tournaments.matches.referee.state import Kind
from tournaments.matches.tables import TablePlan, open_tables
from tournaments.players.guests import create_guest
from tournaments.players.house_bots import house_bots
from tournaments.players.identity import player_of_user

pytestmark = pytest.mark.django_db


def seated(match):
    return [seat.player for seat in match.seats.select_related("player")]


def test_seats_are_random_but_partners_stay_opposite():
    host, game = create_guest(), get_game("bee-careful")
    seats_taken = set()
    # The chance of missing a seat in this many tables is under one in ten million.
    for _ in range(64):
        wanted = ["me", "bot:hard", "open", "bot:hard"]
        players = seated(lobby.open_casual_table(host, game, wanted, {"teams": True}))
        assert players[players.index(host) - 2] is None
        assert len(set(players)) == 4
        seats_taken.add(players.index(host))
    assert seats_taken == {0, 1, 2, 3}


@pytest.mark.django_db(transaction=True)
def test_of_many_who_reach_for_the_last_seat_one_gets_it():
    table = StoredTable(seats="po")

    def join(player):
        try:
            lobby.join_table(player, table.id)
        except Refusal as refusal:
            return refusal.code
        return player

    outcomes = race(*[partial(join, create_guest()) for _ in range(4)])
    assert outcomes.count("table_full") == 3
    assert seated(table.row)[1] in outcomes


def test_a_private_table_is_in_no_list():
    host, game = create_guest("Ana"), get_game("beesmart")
    public = lobby.open_casual_table(host, game, ["me", "open"], {})
    lobby.open_casual_table(host, game, ["me", "open"], {}, listed=False)
    assert list(listings.open_tables()) == [public]


def test_the_way_back_leads_to_an_event_first_and_never_to_a_match_that_was_left(time):
    table = StoredTable(seats="ppp", kind=Kind.EVENT).start(time)
    player = table.players[1]
    casual = lobby.open_casual_table(player, get_game("beesmart"), ["me", "open"], {})
    assert listings.running_match_of(player) == table.row
    table.act(1, {"type": "resign"})
    assert listings.running_match_of(player) == casual


def test_only_accounts_and_bots_in_a_competition_are_rated(django_user_model):
    member = player_of_user(django_user_model.objects.create_user("ana"))
    players = [member, create_guest(), *house_bots("easy", 1)]
    event, casual = open_tables(
        [TablePlan(get_game("beesmart"), players, {}, kind) for kind in (Kind.EVENT, Kind.CASUAL)]
    )
    assert [seat.rated for seat in event.seats.all()] == [True, False, True]
    assert not casual.seats.filter(rated=True).exists()


@pytest.mark.parametrize("tables", [1, 40])
def test_opening_tables_takes_the_same_queries_however_many(tables, django_assert_num_queries):
    players = [create_guest(), create_guest()]
    with django_assert_num_queries(6):
        open_tables([TablePlan(get_game("beesmart"), players, {}, Kind.EVENT)] * tables)


def test_an_open_table_is_listed_only_while_someone_is_at_it(time):
    table = StoredTable(seats="po")
    time.run(120_000)
    assert not listings.open_tables()
    play.attend_match(table.players[1], table.id)
    assert list(listings.open_tables()) == [table.row]
