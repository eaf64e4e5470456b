from itertools import permutations

import pytest

from games.contract import Alarm
from games.refusal import Refusal
from tests.games.beesmart.table import GAME, TILE, Table


def shown(table, seat):
    legal = GAME.legal(table.state, seat) if seat else []
    return table.view(seat), GAME.turn(table.state, seat), legal


def test_five_claims_on_five_tiles_all_stand_under_one_turn_name():
    table = Table(5).roll_yellow()
    turn = GAME.turn(table.state, None)
    tiles = dict(enumerate(["A1", "B2", "C3", "D4", "E5"], start=1))
    for seat, tile in tiles.items():
        assert GAME.turn(table.state, seat) == turn
        table.claim(seat, tile)
    assert table.wake().bees == tiles


def test_an_open_claim_is_seen_by_its_own_seat_alone_until_a_secret_alarm():
    table = Table(3).roll_yellow()
    before = [shown(table, seat) for seat in (2, None)]
    table.claim(1, "B5", arrived_ms=4_000, lag_ms=90)
    assert [shown(table, seat) for seat in (2, None)] == before
    assert table.told(2) == []
    own = [{"seat": 1, "tile": TILE["B5"]}]
    assert table.view(1)["claims"] == GAME.reveal(table.state, 4_000)["claims"] == own
    assert (table.asked, table.free(1)) == ([2, 3], set())
    assert GAME.alarm(table.state) == Alarm(4_250, countdown_ms=None)
    assert table.wake().told() == [{"type": "placed", "seat": 1, "tile": TILE["B5"]}]
    assert "B5" not in table.free(2)


@pytest.mark.parametrize(
    ("arrived_ms", "lag_ms", "winner"),
    [(4_100, 150, 2), (4_129, 150, 2), (4_130, 150, 1), (4_010, 20, 1), (3_990, 20, 2)],
)
def test_the_claim_that_was_made_first_wins_and_a_dead_heat_stays(arrived_ms, lag_ms, winner):
    table = Table(2).roll_yellow().claim(1, "B5", 4_000, 20).claim(2, "B5", arrived_ms, lag_ms)
    assert table.asked == [3 - winner]
    assert table.wake().bees == {winner: "B5"}


@pytest.mark.parametrize(
    "order", list(permutations([(1, 4_000, 0), (2, 4_100, 150), (3, 4_020, 60)]))
)
def test_the_order_of_commits_does_not_decide_a_race(order):
    table = Table(3).roll_yellow()
    for seat, arrived_ms, lag_ms in order:
        table.claim(seat, "B5", arrived_ms, lag_ms)
    assert table.wake().bees == {2: "B5"}
    assert table.asked == [1, 3]


def test_only_the_loser_hears_of_it_and_is_asked_again():
    table = Table(3).roll_yellow().claim(1, "B5", 4_000)
    first_turn = GAME.turn(table.state, 1)
    onlookers = [shown(table, seat) for seat in (3, None)]
    table.claim(2, "B5", 4_100, 150)
    assert table.told(1) == [{"type": "displaced", "tile": TILE["B5"]}]
    assert table.told(2) == table.told(3) == table.told() == []
    assert [shown(table, seat) for seat in (3, None)] == onlookers
    assert GAME.turn(table.state, 2) == first_turn != GAME.turn(table.state, 1)
    assert table.free(1) == set(TILE) - {"B5"}
    assert (table.view(1)["claims"], table.view(1)["lost"]) == ([], [TILE["B5"]])


def test_each_lost_race_has_a_new_turn_name():
    table = Table(3).roll_yellow().claim(2, "A1").claim(3, "B1")
    turns = {GAME.turn(table.state, 1)}
    for tile in ("A1", "B1"):
        turns.add(GAME.turn(table.claim(1, tile).state, 1))
    assert len(turns) == 3


@pytest.mark.parametrize(
    ("pace", "lost_ms", "deadline_ms"),
    [("standard", 4_000, 18_000), ("standard", 17_900, 19_900), ("fast", 10_500, 12_500)],
)
def test_the_loser_keeps_the_time_left_and_has_at_least_two_seconds(pace, lost_ms, deadline_ms):
    table = Table(2, pace).roll_yellow().claim(1, "B5", lost_ms - 1).claim(2, "B5", lost_ms)
    assert (table.ask(2).since_ms, table.ask(2).deadline_ms) == (lost_ms, deadline_ms)


def test_a_claim_on_an_open_tile_is_accepted_even_if_the_alarm_is_overdue():
    table = Table(2).roll_yellow().claim(1, "B5", 4_000).claim(2, "B5", 9_000)
    assert table.told(2) == [{"type": "displaced", "tile": TILE["B5"]}]


def test_a_tile_known_to_be_taken_is_refused():
    closed = Table(2).roll_yellow().claim(1, "B5").wake()
    lost = Table(2).roll_yellow().claim(1, "B5").claim(2, "B5")
    for table in (closed, lost):
        with pytest.raises(Refusal) as refused:
            table.claim(2, "B5")
        assert refused.value.code == "tile_taken"


def test_an_alarm_closes_only_the_claims_that_are_due():
    def three_claims():
        table = Table(3).roll_yellow()
        return table.claim(1, "A1", 4_000).claim(2, "B1", 4_100).claim(3, "C1", 4_200)

    assert three_claims().wake().bees == {1: "A1"}
    assert three_claims().wake(late_ms=100).bees == {1: "A1", 2: "B1"}


@pytest.mark.parametrize(
    "action",
    [
        {},
        {"type": "pass"},
        {"type": "swap", "tiles": [0, 1]},
        {"type": "place", "tile": 1, "at_ms": 0},
        *({"type": "place", "tile": tile} for tile in (-1, 30, True, 1.0, "1", None, [1], {})),
    ],
)
def test_a_malformed_claim_is_refused(action):
    with pytest.raises(Refusal) as refused:
        Table().roll_yellow().act(1, action)
    assert refused.value.code == "illegal"
