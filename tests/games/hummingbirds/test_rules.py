"""The printed game, and our rulings on it."""

import pytest

from games.contract import Alarm, Ask, Moment, Silence, places
from games.refusal import Refusal
from tests.games.harness import shown_to
from tests.games.hummingbirds.secrets import disguise
from tests.games.hummingbirds.table import BLUE, GAME, PINK, PURPLE, RED, WHITE, YELLOW, Garden


def test_the_box_holds_what_is_printed():
    view = Garden().view
    colours = [flower["colour"] for flower in view["flowers"]]
    assert [
        (name, colours.count(name), *facts.values()) for name, facts in view["colours"].items()
    ] == [
        ("purple", 4, 30_000, 1, 20),
        ("blue", 2, 60_000, 5, 15),
        ("pink", 2, 120_000, 10, 10),
        ("yellow", 2, 180_000, 15, 6),
        ("white", 2, 300_000, 20, 4),
        ("red", 1, 600_000, 25, 1),
    ]
    assert [player["birds_in_hand"] for player in view["players"]] == [2, 2]


def test_a_visible_countdown_comes_first_and_the_timers_start_when_it_is_answered():
    before = Garden().frames[0].state
    assert (GAME.asks(before), GAME.alarm(before)) == ((), Alarm(3_000, countdown_ms=3_000))
    late = GAME.wake(before, 5_000).state
    assert GAME.reveal(late, 6_000)["flowers"][PURPLE]["left_ms"] == 29_000


@pytest.mark.parametrize(
    ("pace", "ms"), [("relaxed", 14_000), ("standard", 7_000), ("fast", 3_500)]
)
def test_pace_changes_the_turn_and_never_a_timer(pace, ms):
    garden = Garden(pace=pace)
    assert GAME.asks(garden.state) == (Ask(1, 3_000, 3_000 + ms, Silence.WAITED),)
    assert garden.at(29.999).visit(1, PURPLE)["type"] == "too_early"
    assert garden.at(30).visit(1, PURPLE)["type"] == "collected"


def test_running_out_of_time_is_a_pass():
    garden = Garden()
    assert garden.take(GAME.lapse(garden.state, 1, 10_500)) == [{"type": "passed", "seat": 1}]
    assert GAME.asks(garden.state) == (Ask(2, 10_500, 17_500, Silence.WAITED),)


def test_a_bird_moves_from_flower_to_flower():
    garden = Garden()
    garden.claim(1, PURPLE)
    assert garden.play(1, {"type": "claim", "flower": RED, "from": PURPLE}) == [
        {"type": "claimed", "seat": 1, "flower": RED, "colour": "red", "from": PURPLE}
    ]
    assert garden.state.birds == (None,) * RED + (1,)


@pytest.mark.parametrize(
    "action",
    [
        {"type": "claim", "flower": RED},
        {"type": "claim", "flower": PINK, "from": PURPLE},
        {"type": "claim", "flower": BLUE, "from": PURPLE},
        {"type": "claim", "flower": RED, "from": PINK},
        {"type": "claim", "flower": 13, "from": PURPLE},
        {"type": "check", "flower": PINK},
        {"type": "check", "flower": RED},
        {"type": "check", "flower": False},
    ],
    ids=str,
)
def test_two_birds_each_one_to_a_flower_and_only_your_own(action):
    garden = Garden()
    garden.claim(1, PURPLE)
    garden.claim(2, PINK)
    garden.claim(1, BLUE)
    with pytest.raises(Refusal):
        garden.play(1, action)


def test_a_timer_that_has_run_out_waits_then_pays_and_starts_again():
    garden = Garden().at(100)
    collected = {"type": "collected", "seat": 1, "flower": BLUE, "colour": "blue", "points": 5}
    assert garden.visit(1, BLUE) == collected
    player = {"playing": True, "score": 5, "tokens": {"blue": 1}, "birds_in_hand": 2}
    assert garden.view["players"][0] == player
    assert garden.view["colours"]["blue"]["supply"] == 14
    assert garden.at(159).visit(2, BLUE)["type"] == "too_early"
    assert garden.at(160).visit(2, BLUE)["type"] == "collected"


@pytest.mark.parametrize(
    ("seconds", "quarters"), [(0, 4), (29.999, 4), (30, 3), (60, 2), (90, 1), (119.999, 1)]
)
def test_a_failed_check_shows_the_sand_rounded_up_to_a_quarter(seconds, quarters):
    garden = Garden().at(seconds)
    facts = {"seat": 1, "flower": PINK, "colour": "pink", "quarters_left": quarters}
    assert garden.visit(1, PINK) == {"type": "too_early", **facts, "returned": None}
    assert garden.view["players"][0]["birds_in_hand"] == 2


def test_a_failed_check_returns_the_lowest_token_which_can_be_won_again():
    garden = Garden().at(200)
    for flower in (PINK, BLUE, YELLOW):
        garden.visit(1, flower)
    assert garden.visit(1, RED)["returned"] == "blue"
    assert GAME.scores(garden.state) == (25, 0)
    assert garden.view["colours"]["blue"]["supply"] == 15


def test_the_last_token_of_a_colour_ends_the_match_and_a_tie_is_shared():
    garden = Garden(seats=3).at(600)
    garden.visit(1, WHITE)
    garden.visit(1, BLUE)
    garden.claim(2, RED)
    assert garden.check(2, RED)[-1] == {"type": "closed", "ending": "last_token"}
    assert GAME.is_over(garden.state)
    assert places(GAME.merits(garden.state)) == (1, 1, 3)


def test_the_match_ends_at_fifteen_minutes_without_warning():
    garden = Garden()
    assert GAME.alarm(garden.state) == Alarm(903_000, countdown_ms=None)
    assert garden.take(GAME.wake(garden.state, 903_000)) == [
        {"type": "closed", "ending": "time_limit"}
    ]
    assert GAME.is_over(garden.state)


@pytest.mark.parametrize(("arrived_ms", "score"), [(902_999, 20), (903_000, 0)])
def test_arrival_decides_whether_a_check_beats_the_limit(arrived_ms, score):
    garden = Garden().at(899)
    garden.claim(2, WHITE)
    garden.wait()
    step = GAME.act(
        garden.state, 2, {"type": "check", "flower": WHITE}, Moment(903_200, arrived_ms)
    )
    assert GAME.scores(step.state) == (0, score)


def test_a_leavers_birds_go_and_their_tokens_stay_out_of_the_supply():
    garden = Garden(seats=3).at(60)
    garden.visit(2, BLUE)
    garden.claim(2, RED)
    garden.wait(2)
    garden.leave(2)
    assert garden.view["flowers"][RED]["bird"] is None
    assert garden.view["colours"]["blue"]["supply"] == 14
    assert garden.view["mover"] == 3
    garden.wait(2)
    assert garden.view["mover"] == 3


def test_an_absent_seat_is_skipped():
    garden = Garden(seats=3, absent={1})
    garden.wait(2)
    assert [frame.state.mover for frame in garden.frames] == [None, 2, 3, 2]


def test_a_cap_lets_the_lap_finish():
    garden = Garden(seats=3)
    garden.wait()
    garden.take(GAME.cap(garden.state, garden.now_ms))
    garden.wait()
    assert garden.play(3, {"type": "pass"})[-1] == {"type": "closed", "ending": "last_lap"}


def test_the_same_moves_at_other_times_look_the_same_but_for_the_turn_clock():
    def shown(seconds):
        garden = Garden().at(seconds)
        happened = [garden.claim(1, PURPLE), garden.claim(2, BLUE), garden.claim(1, RED)]
        return happened, {**shown_to(GAME, garden.state, 2), "asks": None}

    assert shown(1) == shown(899)


def test_only_a_check_tells_a_ready_timer_from_a_running_one():
    garden = Garden().at(45)
    garden.claim(1, PURPLE)
    garden.wait()
    moment = Moment(garden.now_ms, garden.now_ms)
    telling = [
        action
        for action in GAME.legal(garden.state, 1)
        if GAME.act(garden.state, 1, action, moment).happened
        != GAME.act(disguise(garden.state, 1), 1, action, moment).happened
    ]
    assert telling == [{"type": "check", "flower": PURPLE}]
