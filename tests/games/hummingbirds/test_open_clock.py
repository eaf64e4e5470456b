"""The house variant, in which real time plays no part."""

from games.contract import Ask, Silence
from tests.games.hummingbirds.table import GAME, PURPLE, RED, Garden


def open_clock(**given):
    return Garden(variant="open-clock", **given)


def elapsed_ms(garden):
    return [flower["elapsed_ms"] for flower in garden.view["flowers"]]


def test_it_is_rated_apart_from_the_printed_game():
    assert GAME.variant(GAME.settle_options(2, {})) == ""
    assert GAME.variant(GAME.settle_options(2, {"variant": "open-clock"})) == "open-clock"


def test_a_turn_has_eight_seconds_and_the_match_no_limit_in_real_time():
    garden = open_clock()
    assert GAME.asks(garden.state) == (Ask(1, 3_000, 11_000, Silence.WAITED),)
    assert GAME.alarm(garden.state) is None


def test_each_turn_pass_or_time_out_adds_three_seconds_however_long_it_took():
    garden = open_clock(seats=3)
    before = elapsed_ms(garden)
    garden.at(1).claim(1, RED)
    garden.at(2_000).wait()
    garden.take(GAME.lapse(garden.state, 3, garden.now_ms))
    garden.leave(1)
    assert elapsed_ms(garden) == [ms + 9_000 for ms in before]


def test_time_moves_on_before_a_check_resolves():
    garden = open_clock()
    garden.claim(1, PURPLE)
    garden.wait()
    left_ms = GAME.reveal(garden.state, 0)["flowers"][PURPLE]["left_ms"]
    garden.check(1, PURPLE)
    assert garden.state.last_check.late_ms == 3_000 - left_ms


def test_head_starts_and_durations_fill_their_ranges():
    purples = [
        flower
        for seed in range(100)
        for flower in GAME.reveal(open_clock(seed=str(seed)).state, 0)["flowers"][:4]
    ]
    assert {flower["elapsed_ms"] for flower in purples} == set(range(0, 15_001, 1_000))
    assert 21_000 <= min(flower["duration_ms"] for flower in purples) < 21_300
    assert 38_700 < max(flower["duration_ms"] for flower in purples) <= 39_000


def test_a_flip_starts_from_nothing_with_a_new_duration():
    garden = open_clock()
    first = garden.state.timers[PURPLE]
    garden.wait(14)
    assert garden.visit(1, PURPLE)["type"] == "collected"
    assert elapsed_ms(garden)[PURPLE] == 0
    assert garden.state.timers[PURPLE].duration_ms != first.duration_ms


def test_a_failed_check_shows_no_sand():
    outcome = open_clock().visit(1, RED)
    assert (outcome["type"], outcome["quarters_left"]) == ("too_early", None)


def test_the_match_ends_after_240_turns():
    garden = open_clock()
    garden.wait(239)
    assert garden.view["turns_left"] == 1
    assert garden.play(2, {"type": "pass"})[-1] == {"type": "closed", "ending": "turn_limit"}
