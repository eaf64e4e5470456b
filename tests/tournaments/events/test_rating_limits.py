import pytest

from tests.tournaments.events.cup import Cup, person, refused
from tournaments.core import clock
from tournaments.events.actions.entrants import entering
from tournaments.players.guests import create_guest
from tournaments.ratings.models import Rating
from tournaments.ratings.pools import pool_for

pytestmark = pytest.mark.django_db


def rated(cup, mu):
    player, pool = person(), pool_for(cup.event.rules, cup.event.options)
    Rating.objects.create(
        player=player, pool=pool, mu=mu, sigma=90, matches=3, played_at=clock.now()
    )
    return player


def test_the_limits_hold_for_the_rating_as_it_is_shown():
    cup = Cup(min_rating=1400, max_rating=1600)
    for mu in (1399.4, 1600.6):
        assert refused(entering.join_event, rated(cup, mu), cup.id) == "rating_out_of_range"
    for mu in (1399.6, 1600.4):
        entering.join_event(rated(cup, mu), cup.id)
    assert len(cup.placed) == 2


def test_the_unrated_pass_a_maximum_and_fail_a_minimum():
    beginners, experts = Cup(max_rating=1400), Cup(min_rating=1400)
    for player in (person(), create_guest("Gus")):
        entering.join_event(player, beginners.id)
        assert refused(entering.join_event, player, experts.id) == "rating_needed"
    assert len(beginners.placed) == 2
