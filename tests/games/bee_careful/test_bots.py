import pytest

from games.bee_careful.pieces import HIVE, HOUSE
from games.bee_careful.worth import worth
from games.bots import LEVELS, Memory
from games.chance import Chance
from games.simulation import perceive, simulate
from tests.games.bee_careful.positions import GAME, Position


def choose(level, position):
    memories = [Memory(0, facts) for facts in position.told]
    return GAME.bots[level](perceive(GAME, position.state, position.ask, memories), Chance("bot"))


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_good_bots_prefer_the_wheel_to_a_card(level):
    assert choose(level, Position("11 1 | 20 9")).action["from"] == 1


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_good_bots_swap_with_the_furthest_bee(level):
    assert choose(level, Position("1 | 30 9", faces=[1]).move(1)).action["space"] == 30


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_good_bots_waste_no_block_on_a_resting_leader(level):
    position = Position("1 | 30 +skip | 9", faces=[9]).move(1)
    assert choose(level, position).action["seat"] == 3


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("text", ["1 | 9", "1 | 9 5"])
def test_bots_let_the_wheel_be_read_and_still_answer_in_time(level, text):
    position = Position(text, faces=[1], pace="fast").move(1)
    assert 2_500 < choose(level, position).delay_ms < position.allowed_ms


def test_judgement_beats_chance():
    assert simulate(GAME, ["medium", "random"], 30, "seed", {}).win_share[0] >= 0.8


def test_a_bee_near_the_house_is_worth_more_than_its_steps_since_it_takes_the_penalties():
    assert worth((28, 25, 1, HOUSE, HOUSE)) > worth((28, 26, HOUSE, HOUSE, HOUSE))


def test_the_way_from_house_to_hive_is_worth_its_steps():
    assert worth((HIVE,) * 5) - worth((HOUSE,) * 5) == pytest.approx(HIVE * 5, abs=1)


def test_the_hard_bot_brings_a_bee_home_once_the_time_cap_has_fallen():
    position = Position("32 1 | 30 29", rolls=[5])
    assert choose("hard", position).action["from"] == 1
    assert choose("hard", position.cap()).action["from"] == 32


def test_a_finished_hard_bot_flies_its_partners_bees_as_it_would_its_own():
    for rolled in range(1, 7):
        own = Position("21 12 3 | 20 9 1 | hive hive hive | 30 4 2", [rolled], teams=True)
        partners = Position("hive hive hive | 20 9 1 | 21 12 3 | 30 4 2", [rolled], teams=True)
        assert choose("hard", partners).action == choose("hard", own).action


def test_the_hard_bot_hinders_the_rival_who_is_about_to_win():
    position = Position("1 house | 9 5 | hive 30", faces=[9]).move(1)
    assert choose("hard", position).action == {"type": "block", "seat": 3}
