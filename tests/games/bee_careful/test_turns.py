import pytest

from games.bee_careful.pieces import GROUND
from games.contract import Silence, places
from games.refusal import Refusal
from tests.games.bee_careful.positions import GAME, Position, setup


def test_the_lane_repeats_one_pattern_four_times():
    assert "".join(GROUND[1:33]) == "GBGDGBDG GBGDGBDG GBGDGBDG GBGDGBDG".replace(" ", "")


@pytest.mark.parametrize(("options", "bees"), [({}, 5), ({"bees": 3}, 3)])
def test_the_match_opens_with_seat_one_already_rolled(options, bees):
    state, happened = GAME.start(setup(3, **options))
    assert GAME.view(state, None)["bees"] == [[0] * bees] * 3
    assert [(item.facts["type"], item.facts["seat"]) for item in happened] == [("rolled", 1)]
    assert [len(GAME.legal(state, seat)) for seat in (1, 2, 3)] == [1, 0, 0]


def test_bees_on_one_space_are_one_move_and_hived_bees_are_none():
    assert Position("hive 31 5 5 house house | house", rolls=[3]).legal == [
        {"type": "move", "from": 31, "to": 33},
        {"type": "move", "from": 5, "to": 8},
        {"type": "move", "from": 0, "to": 3},
    ]


def test_bees_share_a_space_and_nothing_is_captured():
    position = Position("3 house | 3", rolls=[3]).move(0)
    assert str(position) == "3 3 | 3"
    assert position.kinds == ["moved", "rolled"]
    assert position.ask.seat == 2


def test_entering_triggers_the_space():
    assert "spun" in Position("house | house", rolls=[2]).move(0).kinds


@pytest.mark.parametrize(("rolled", "after"), [(1, "32"), (2, "hive"), (6, "hive")])
def test_the_hive_is_past_space_32_with_no_exact_roll(rolled, after):
    assert str(Position("31 1 | 1", rolls=[rolled]).move(31)) == f"{after} 1 | 1"


def test_the_default_move_is_the_most_advanced_bee():
    assert str(Position("hive 8 2 house | 1").lapse()) == "hive 9 2 house | 1"


@pytest.mark.parametrize(
    ("pace", "move_ms", "forced_ms", "target_ms"),
    [
        ("relaxed", 30_000, 4_000, 20_000),
        ("standard", 15_000, 2_000, 10_000),
        ("fast", 7_500, 1_000, 5_000),
    ],
)
def test_decision_times(pace, move_ms, forced_ms, target_ms):
    position = Position("1 house | 9 5", faces=[3], pace=pace)
    assert (position.allowed_ms, position.ask.silence) == (move_ms, Silence.MISSED)
    position.move(1, now_ms=99_000)
    assert (position.ask.since_ms, position.allowed_ms) == (99_000, target_ms + 2_500)
    assert position.lapse().allowed_ms == move_ms

    alone = Position("1 1 | 9", faces=[2], pace=pace)
    assert (alone.allowed_ms, alone.ask.silence) == (forced_ms, Silence.FORCED)
    assert alone.move(1).allowed_ms == forced_ms + 2_500


def test_a_card_adds_reading_time():
    assert Position("3 | 9 5", card="noise").move(3).allowed_ms == 17_500


@pytest.mark.parametrize(
    "action",
    [
        {},
        {"type": "move"},
        {"type": "move", "from": 2, "to": 3},
        {"type": "move", "from": 1, "to": 9},
        {"type": "move", "from": True, "to": 2},
        {"type": "move", "from": [1], "to": 2},
        {"type": "block", "seat": 2},
    ],
)
def test_anything_unlisted_is_refused(action):
    with pytest.raises(Refusal) as refused:
        Position("1 | 1").act(action)
    assert refused.value.code == "illegal"


def test_the_last_bee_in_ends_the_match_and_the_rest_rank_by_hive_then_progress():
    position = Position("hive 32 | 32 32 | hive house | 32 31").move(32)
    assert position.over
    assert GAME.asks(position.state) == ()
    assert GAME.scores(position.state) == (2, 0, 1, 0)
    assert places(GAME.merits(position.state)) == (1, 3, 2, 4)


def test_the_thousandth_turn_is_the_last():
    position = Position("house | house", turn=999).lapse()
    assert not position.over
    assert position.lapse().over
    assert places(GAME.merits(position.state)) == (1, 1)


def test_the_time_cap_lets_the_lap_finish():
    position = Position("house | house | house", seat=2).cap()
    assert position.view["last_lap"]
    assert position.lapse().ask.seat == 3
    assert position.lapse().over


def test_the_last_lap_ends_even_if_its_first_and_last_seats_are_out():
    position = Position(" | house | house +skip", seat=2).cap().lapse()
    assert position.over


def test_absent_seats_have_no_bees_and_no_turns():
    state = GAME.start(setup(4, absent=[1, 3])).state
    assert GAME.view(state, None)["bees"] == [[], [0] * 5, [], [0] * 5]
    assert GAME.asks(state)[0].seat == 2


def test_a_leavers_bees_go_and_the_turn_passes():
    position = Position("5 +noise | 3 | 1").leave(1)
    assert str(position) == " | 3 | 1"
    assert position.ask.seat == 2


def test_someone_else_leaving_changes_neither_the_turn_nor_its_clock():
    position = Position("1 | 9 5 | 3", faces=[1]).move(1)
    turn, deadline_ms = GAME.turn(position.state, 1), position.ask.deadline_ms
    position.leave(2)
    assert (GAME.turn(position.state, 1), position.ask.deadline_ms) == (turn, deadline_ms)
    assert position.legal == [{"type": "swap", "seat": 3, "space": 3}]


def test_an_effect_lapses_when_its_last_target_leaves():
    position = Position("1 | 9 | house", faces=[1]).move(1).leave(2)
    assert position.kinds == ["fizzled", "rolled"]
    assert position.ask.seat == 3


def test_the_last_player_left_wins():
    position = Position("house | 30").leave(2)
    assert position.over
    assert places(GAME.merits(position.state)) == (1, 2)
