from dataclasses import replace

import pytest

from games.beesmart.meadow import COLOURS, TILES, count_all, in_line, showing
from games.chance import Chance
from games.contract import Alarm, Setup, Silence, places
from games.refusal import Refusal
from tests.games.beesmart.table import GAME, MEADOW, TILE, Table

# What each tile of the test meadow counts for yellow.
YELLOW = """
    3  4  3  3  3  4
    3  5  2  4  2  4
    2  3  2  3  2  3
    2  4  2  3  2  2
    4  6  5  5  5  5
"""


def test_a_tile_counts_petals_and_centres_in_its_row_and_column_and_itself_once():
    marked = showing(MEADOW, "yellow")
    expected = [int(count) for count in YELLOW.split()]
    assert count_all(marked) == expected
    assert [len(in_line(tile, marked)) for tile in TILES] == expected


def test_the_rulebooks_three_player_example():
    orange, yellow, green = "B2", "D2", "A1"
    table = Table(3).play_round(orange, yellow, green)
    awards = table.view()["count"]["awards"]
    assert [(len(a["matches"]), a["pots"]) for a in awards] == [(5, 2), (4, 1), (3, 0)]
    vertical, horizontal = ["B1", "B3", "B5"], ["C2", "E2"]
    assert set(awards[0]["matches"]) == {TILE[name] for name in vertical + horizontal}
    assert table.pots == (2, 1, 0)


def test_the_seed_shuffles_thirty_different_two_colour_flowers():
    def tiles(seed):
        state = GAME.start(Setup(2, {"pace": "fast"}, Chance(seed))).state
        return [tuple(flower) for flower in GAME.view(state, None)["tiles"]]

    assert sorted(tiles("a")) == sorted((p, c) for p in COLOURS for c in COLOURS if p != c)
    assert tiles("a") == tiles("a") != tiles("b")


@pytest.mark.parametrize(
    ("tiles", "pots"),
    [
        (("B2", "B5"), (0, 2)),
        (("B5", "B2", "D2", "A1"), (3, 2, 1, 0)),
        (("A3", "A1", "D2", "B2", "B5"), (0, 0, 1, 2, 3)),
        (("B2", "C5"), (2, 2)),
        (("B2", "C5", "D2"), (2, 2, 0)),
        (("B5", "B2", "C5"), (2, 1, 1)),
        (("B2", "C5", "D2", "A1"), (3, 3, 1, 0)),
        (("B5", "B2", "C5", "D2"), (3, 2, 2, 0)),
        (("A3", None, None), (2, 0, 0)),
        ((None, None), (0, 0)),
    ],
)
def test_payouts_with_ties_and_missing_bees(tiles, pots):
    assert Table(len(tiles)).play_round(*tiles).pots == pots


def test_the_colour_is_not_shown_until_the_countdown_ends():
    table = Table()
    assert GAME.alarm(table.state) == Alarm(3_000, 3_000)
    assert (table.view(1)["colour"], table.asked) == (None, [])
    table.wake(late_ms=400)
    assert table.view()["colour"] == COLOURS[Chance("test").draw("die", 0, 6)]
    assert table.asked == [1, 2, 3]
    assert table.ask(1).deadline_ms == 3_400 + 15_000


@pytest.mark.parametrize(
    ("pace", "place_ms", "swap_ms"),
    [("relaxed", 30_000, 16_000), ("standard", 15_000, 8_000), ("fast", 7_500, 4_000)],
)
def test_pace_scales_decisions_but_not_the_roll_or_the_count(pace, place_ms, swap_ms):
    table = Table(2, pace).roll_yellow()
    assert (table.ask(1).since_ms, table.ask(1).deadline_ms) == (3_000, 3_000 + place_ms)
    assert table.ask(1).silence is Silence.MISSED
    table.lapse(1).lapse(2)
    assert GAME.alarm(table.state) == Alarm(6_000, 3_000)
    assert table.wake().ask(1).deadline_ms == 6_000 + swap_ms


def test_nothing_is_counted_until_every_claim_has_closed():
    table = Table(2).roll_yellow().claim(1, "B5").wake().claim(2, "A1")
    assert (table.view(2)["count"], table.pots) == (None, (0, 0))
    count = table.wake().view()["count"]
    assert (count["best_matches"], count["best_tiles"]) == (6, [TILE["B5"]])
    assert [told["type"] for told in table.told()] == ["placed", "counted"]


def test_swaps_go_round_from_the_roller_and_then_the_die_passes_on():
    table = Table(3)
    orders = [table.play_round(None, None, None).pass_swaps() for _ in range(4)]
    assert orders == [[1, 2, 3], [2, 3, 1], [3, 1, 2], [1, 2, 3]]
    assert table.told()[-1] == {"type": "round", "round": 5, "roller": 2}


def test_a_swap_exchanges_two_tiles_for_good():
    table = Table(2).play_round("A1", "B1").wake()
    assert table.bees == {}
    assert GAME.legal(table.state, 1) == [{"type": "swap"}, {"type": "pass"}]
    assert GAME.legal(table.state, 2) == []
    table.act(1, {"type": "swap", "tiles": [29, 0]})
    assert table.told() == [{"type": "swapped", "seat": 1, "tiles": [29, 0]}]
    assert table.lapse(2).state.meadow == (MEADOW[29], *MEADOW[1:29], MEADOW[0])


def test_running_out_of_time_to_swap_is_a_pass_and_not_a_missed_decision():
    table = Table(2).play_round("A1", "B1").wake()
    assert table.ask(1).silence is Silence.DECLINED
    assert table.lapse(1).told() == [{"type": "passed", "seat": 1}]


@pytest.mark.parametrize(
    "action",
    [
        {"type": "swap"},
        {"type": "place", "tile": 0},
        {"type": "pass", "tiles": [0, 1]},
        {"type": "swap", "tiles": [0, 1], "and": 2},
        *(
            {"type": "swap", "tiles": tiles}
            for tiles in ([3, 3], [0], [0, 1, 1], [0, 30], [-1, 0], [0, True], [0, 1.0], [[], 0], 7)
        ),
    ],
)
def test_a_malformed_swap_is_refused(action):
    with pytest.raises(Refusal, match="two different tiles"):
        Table(2).play_round("A1", "B1").wake().act(1, action)


def test_the_match_ends_once_the_payout_that_reaches_ten_has_been_shown():
    assert not GAME.is_over(Table(3, pots=(7, 8, 9)).play_round("B5", "B2", "A1").wake().state)
    table = Table(3, pots=(9, 9, 9)).play_round("B5", "B2", "A1")
    assert not GAME.is_over(table.state)
    assert GAME.is_over(table.wake().state)
    assert (table.pots, places(GAME.merits(table.state))) == ((11, 10, 9), (1, 2, 3))
    assert (table.asked, GAME.alarm(table.state)) == ([], None)
    assert table.view()["count"] is not None


def test_a_win_can_be_shared():
    table = Table(3, pots=(8, 9, 0)).play_round("B5", "B2", "A1").wake()
    assert GAME.is_over(table.state)
    assert places(GAME.merits(table.state)) == (1, 1, 3)


def test_absent_seats_neither_play_nor_count_towards_the_payout():
    table = Table(4, absent=[1, 3]).play_round("B5", "B2")
    assert table.pots == (0, 2, 0, 0)
    assert table.pass_swaps() == [2, 4]


def test_the_payout_stays_when_a_player_leaves():
    table = Table(4).leave(1).play_round("B5", "B2", "A1")
    assert table.pots == (0, 3, 2, 1)
    assert table.pass_swaps() == [2, 3, 4]
    assert table.view()["roller"] == 2


def test_a_leavers_bee_frees_its_tile():
    table = Table(3).roll_yellow().claim(1, "B5").wake().leave(1)
    assert table.bees == {}
    assert table.claim(2, "B5").claim(3, "A1").wake().pots == (0, 2, 1)


def test_nobody_waits_for_a_leaver():
    table = Table(5).roll_yellow().claim(1, "A1").claim(2, "B5").lapse(3).lapse(4).wake()
    assert table.leave(5).pots == (2, 3, 0, 0, 0)
    assert table.wake().leave(1).asked == [2]
    assert table.leave(3).lapse(2).asked == [4]


def test_a_leavers_open_claim_never_lands():
    table = Table(3).roll_yellow().lapse(2).lapse(3).claim(1, "B5").leave(1)
    assert (table.view()["phase"], table.pots) == ("counting", (0, 0, 0))


def test_the_match_is_over_once_everyone_has_left():
    assert GAME.is_over(Table(2).play_round("A1", "B1").wake().leave(1).leave(2).state)


def test_a_time_cap_lets_the_round_finish():
    table = Table(2).cap()
    assert table.view()["last_round"]
    assert GAME.is_over(table.play_round("B5", "A1").wake().state)
    table = Table(2).roll_yellow().claim(1, "B5").cap()
    assert not GAME.is_over(table.state)
    assert GAME.is_over(table.claim(2, "A1").wake().wake().state)
    assert table.pots == (2, 0)


def test_a_time_cap_after_the_count_skips_the_swaps():
    assert GAME.is_over(Table(2).play_round("B5", "A1").cap().wake().state)
    assert GAME.is_over(Table(2).play_round("B5", "A1").wake().cap().state)


def test_the_die_does_not_depend_on_anything_that_players_do():
    table = Table(3).leave(2)
    table.state = replace(table.state, round=7)
    assert table.wake().view()["colour"] == COLOURS[Chance("test").draw("die", 6, 6)]
