import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.contract import places
from tournaments.ratings.formula import (
    DAY_MS,
    Parameters,
    Skill,
    aged,
    is_provisional,
    newcomer,
    rate,
    seated,
)

DEFAULTS = Parameters()
NEW = newcomer(DEFAULTS)


def rate_singles(skills, order, at_ms=0):
    sides = seated([[skill] for skill in skills], at_ms, DEFAULTS)
    return [side[0] for side in rate(sides, order, at_ms, DEFAULTS)]


def test_a_duel_follows_the_documented_formula():
    winner, _ = rate_singles([Skill(1400, 150), Skill(1700, 90)], [1, 2])

    variance = 150**2 + 5**2
    spread = math.sqrt(2 * 400**2 + variance + 90**2 + 5**2)
    chance = 1 / (1 + math.exp(300 / spread))
    assert winner.mu == pytest.approx(1400 + variance / spread * (1 - chance))
    shrunk = variance * (1 - variance / spread**2 * chance * (1 - chance))
    assert winner.sigma == pytest.approx(math.sqrt(shrunk))


@given(st.lists(st.integers(0, 3), min_size=2, max_size=5))
def test_equals_end_in_the_order_of_their_places(merits):
    order = places([(merit,) for merit in merits])
    after = rate_singles([NEW] * len(order), order)
    assert places([(round(skill.mu, 6),) for skill in after]) == order
    assert sum(skill.mu for skill in after) == pytest.approx(1500 * len(order))


def test_a_tie_lifts_the_weaker_player():
    weak, strong = rate_singles([Skill(1300, 100), Skill(1700, 100)], [1, 1])
    assert 1300 < weak.mu < strong.mu < 1700


def test_the_less_known_partner_moves_more():
    (known, unknown), _ = rate([[Skill(1500, 80), NEW], [NEW, NEW]], [1, 2], 0, DEFAULTS)
    assert 1500 < known.mu < unknown.mu


def test_absence_adds_uncertainty_up_to_a_newcomers():
    regular = Skill(1600, 100, 50, played_ms=DAY_MS)
    sigmas = [aged(regular, days * DAY_MS, DEFAULTS).sigma for days in (0, 1, 101, 9999)]
    assert sigmas == [100, 100, pytest.approx(math.hypot(100, 70)), 200]
    soon, late = (rate_singles([regular, NEW], [1, 2], days * DAY_MS)[0] for days in (2, 300))
    assert soon.mu < late.mu


def test_a_rating_is_provisional_for_ten_matches_and_after_a_long_absence():
    pair, marks = [NEW, NEW], []
    for number in range(10):
        pair = rate_singles(pair, [1, 2] if number % 2 else [2, 1])
        marks.append(is_provisional(pair[0], DEFAULTS))
    assert marks == [True] * 9 + [False]
    assert not is_provisional(aged(pair[0], 30 * DAY_MS, DEFAULTS), DEFAULTS)
    assert is_provisional(aged(pair[0], 365 * DAY_MS, DEFAULTS), DEFAULTS)
