"""Whatever is done to an event, and in whatever order, it ends with a rank for everyone.

`MAYHEM_SEEDS=500 pytest tests/tournaments/events/test_mayhem.py` searches further.
"""

import os

import pytest

from tests.tournaments.events.cup import KNOCKOUT
from tests.tournaments.events.mayhem import Mayhem
from tests.tournaments.events.refereeing import differences
from tournaments.events.models import Event

pytestmark = pytest.mark.django_db

PLANS = [
    [{"format": "swiss", "rounds": 1, "table_size": 3, "qualify": 4}, KNOCKOUT],
    [{"format": "round-robin", "table_size": 3, "rounds": 3}],
    [{"format": "double-elimination"}],
    [{"format": "arena", "minutes": 5}],
    [{"format": "swiss", "rounds": 3}],
    [KNOCKOUT | {"third_place": True, "series": 2}],
    [KNOCKOUT | {"table_size": 4, "advance": 2, "qualify": 3}, {"format": "round-robin"}],
]
"""The first four have every format between them."""
SEEDS = range(int(os.environ.get("MAYHEM_SEEDS", "4")))
DEEDS = 35


@pytest.mark.parametrize("seed", SEEDS)
def test_an_event_survives_whatever_is_done_to_it(seed, time):
    mayhem = Mayhem(PLANS[seed % len(PLANS)], seed, time)
    for _ in range(DEEDS):
        mayhem.act()
        assert not mayhem.doubly_seated(), mayhem.done
    mayhem.wind_up()

    cup = mayhem.cup
    assert not cup.running
    assert cup.event.status == Event.Status.CANCELLED or all(cup.ranks)
    assert not differences()
