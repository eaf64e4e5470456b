import pytest

from benchmarks.bots import Trial, people, run, wilson_interval
from games.registry import get_game
from games.simulation import simulate


def test_an_interval_is_wilsons():
    assert wilson_interval(0.5, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert wilson_interval(1, 10) == pytest.approx((0.7225, 1), abs=1e-4)


def test_a_teams_share_is_what_simulate_gives_both_partners():
    players, options = ("medium", "random", "medium", "random"), {"teams": True, "bees": 3}
    shares = simulate(get_game("bee-careful"), players, 4, "seed", options).win_share
    finding = run(Trial("bee-careful", options, players, 4), "seed")
    assert finding.share == shares[0] + shares[2] > 0


@pytest.mark.parametrize("trial", list(people()))
def test_every_model_of_a_person_can_finish_a_match(trial):
    assert run(trial._replace(matches=1), "seed").share in (0, 0.5, 1)
