from games.contract import Frame
from games.review import Who
from games.simulation import play_out
from tests.games.bee_careful.positions import GAME, Position, setup


def frames_of(*levels):
    bots = [GAME.bots[level] for level in levels]
    return [play.frame for play in play_out(GAME, setup(len(levels)), bots)]


def test_every_use_of_chance_is_listed_and_agrees_with_the_seed():
    frames = frames_of("random", "random", "random")
    draws = GAME.review(frames).draws
    luck, chance = frames[-1].state.luck, frames[-1].state.setup.chance
    assert luck.cards > 14, "The match should reach a reshuffle."
    assert len(draws) == sum(luck.rolls) + sum(luck.spins) + luck.cards
    for draw in draws:
        assert chance.draw(draw.stream, draw.index, draw.sides) == draw.value


def test_only_the_careless_player_loses_steps_by_choice():
    totals, _, second_thoughts = GAME.review(frames_of("hard", "random")).sections
    hard, careless = (int(row.cells[-1]) for row in totals.rows)
    assert hard == 0 > careless
    assert {row.cells[1] for row in second_thoughts.rows} == {Who(2)}


def test_a_lucky_swap_is_a_turn_of_fortune():
    before = Position("1 | 30", faces=[1]).state
    frames = [Frame(1, 0, before, ()), Frame(2, 0, *GAME.lapse(before, 1, 0))]
    (row,) = GAME.review(frames).sections[1].rows
    assert (row.seq, row.cells[:3]) == (2, (1, Who(1), "Territory Swap"))
    assert int(row.cells[3]) > 20
