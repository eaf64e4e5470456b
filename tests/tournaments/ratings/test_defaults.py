import json

import pytest

from benchmarks.rating_defaults import variants
from games.registry import get_game
from tournaments.ratings.defaults import FILE, defaults_for
from tournaments.ratings.formula import Parameters
from tournaments.ratings.pools import pool_for

SHIPPED = json.loads(FILE.read_text())


@pytest.fixture
def plain_rating_defaults():
    """Here the shipped ones apply."""


@pytest.mark.django_db
def test_a_new_pool_starts_from_bot_play_even_over_the_board():
    game = get_game("bee-careful")
    for variant, [(_, options), *_] in variants(game).items():
        for is_real in (False, True):
            pool = pool_for(game, options, is_over_the_board=is_real)
            assert pool.parameters == Parameters(**SHIPPED[game.key][variant])


def test_what_bots_never_played_falls_back():
    assert defaults_for("chess", "") == Parameters()
    assert defaults_for("beesmart", "blindfold") == defaults_for("beesmart", "") != Parameters()
