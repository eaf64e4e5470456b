import pytest

from games.contract import places
from games.refusal import Refusal
from tests.games.bee_careful.positions import GAME, Position, setup


@pytest.mark.parametrize("seats", [2, 3])
def test_teams_need_four_seats(seats):
    with pytest.raises(Refusal, match="exactly four"):
        GAME.settle_options(seats, {"teams": True})


@pytest.mark.parametrize(
    ("given", "variant", "sides"),
    [
        ({"pace": "fast"}, "", ((1,), (2,), (3,), (4,))),
        ({"bees": "3"}, "three-bees", ((1,), (2,), (3,), (4,))),
        ({"teams": "true"}, "teams", ((1, 3), (2, 4))),
        ({"teams": True, "bees": 3}, "teams-three-bees", ((1, 3), (2, 4))),
    ],
)
def test_variants_and_sides(given, variant, sides):
    options = GAME.settle_options(4, given)
    assert (GAME.variant(options), GAME.sides(4, options)) == (variant, sides)


@pytest.mark.parametrize("face", [1, 3, 4, 9])
def test_a_partner_is_never_a_target(face):
    position = Position("1 | 5 | 30 | 9", faces=[face], teams=True).move(1)
    assert [action["seat"] for action in position.legal] == [4, 2]


def test_one_finished_partner_does_not_end_the_match():
    assert not Position("32 | 5 | 9 | 9", teams=True).move(32).over


def test_a_finished_player_flies_the_partners_bees_and_bears_the_effects():
    position = Position("hive | 5 | 11 | 9", card="noise", teams=True)
    assert position.view["decision"]["owner"] == 3
    assert str(position.move(11)) == "hive +noise | 5 | 12 | 9"


def test_a_finished_player_chooses_among_the_partners_bees_for_pesticides():
    position = Position("hive | 5 | 11 3 | 9", card="pesticides", teams=True).move(11)
    assert position.ask.seat == 1
    assert str(position.lapse()) == "hive | 5 | 12 house | 9"


def test_partners_win_together():
    position = Position("hive | hive | 32 | 9", teams=True).move(32)
    assert position.over
    assert GAME.scores(position.state) == (2, 1, 2, 1)
    assert places(GAME.merits(position.state)) == (1, 3, 1, 3)


def test_a_team_loses_with_its_leaver():
    position = Position("hive | 1 | 32 | 1", teams=True).leave(3)
    assert position.over
    assert places(GAME.merits(position.state)) == (3, 1, 3, 1)


def test_a_team_that_starts_a_player_short_has_lost():
    state = GAME.start(setup(4, absent=[2], teams=True)).state
    assert GAME.is_over(state)
    assert places(GAME.merits(state)) == (1, 3, 1, 3)
