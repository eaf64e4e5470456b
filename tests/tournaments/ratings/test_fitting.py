import math
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from benchmarks.leagues import League, play
from benchmarks.rating_fit import log_losses
from games.contract import places
from tournaments.ratings import formula
from tournaments.ratings.fitting import fit
from tournaments.ratings.formula import DAY_MS, Parameters, Skill
from tournaments.ratings.history import Contest, Prediction, predict, score
from tournaments.ratings.trials import Trials

DEFAULTS = Parameters()
UNUSUAL = Parameters(1400, 250, 60, 9, 11, 120, 80, 0.4, 2.5, 1.3, 0.2, 0.8, 3)


def motley_history():
    """Teams, ties, crowds, late newcomers, and times that run backwards."""
    lot = Random(3)
    for number in range(150):
        size, count = lot.choice([(1, 2), (1, 3), (1, 9), (2, 2), (2, 3)])
        players = lot.sample(range(12 + number // 4), size * count)
        order = places([(lot.randrange(4),) for _ in range(count)])
        at_ms = (3 * number + lot.randrange(8)) * DAY_MS
        yield Contest(at_ms, [players[first::count] for first in range(count)], order)


def test_the_fits_fast_replay_foretells_what_openskill_does():
    contests, candidates = list(motley_history()), [DEFAULTS, UNUSUAL]
    fast = [
        (contest, odds)
        for wave, log_odds in Trials(contests).log_odds(candidates)
        for contest, odds, once in zip(wave.contest, log_odds, wave.one < wave.other, strict=True)
        if once
    ]
    chances = 1 / (1 + np.exp([-odds for _, odds in sorted(fast, key=lambda pair: pair[0])]))
    for column, parameters in enumerate(candidates):
        live = [one.chance for one in predict(contests, parameters)]
        assert list(chances[:, column]) == pytest.approx(live, abs=1e-9)


def test_an_explanation_adds_up_to_the_change():
    sides = [
        [Skill(1600, 90, 30), Skill(1400, 200)],
        [Skill(1500, 120, 4), Skill(1550, 70, 80)],
        [Skill(1300, 150, 2), Skill(1800, 60, 9)],
    ]
    order = [1, 3, 1]
    after, reasons = formula.rate(sides, order, 0, UNUSUAL), formula.explain(sides, order, UNUSUAL)
    for old, new, comparisons in zip(sides, after, reasons, strict=True):
        change = sum(skill.mu for skill in new) - sum(skill.mu for skill in old)
        assert sum(one.points for one in comparisons) == pytest.approx(change)
    assert [(one.opponent, one.score) for one in reasons[0]] == [(1, 1), (2, 0.5)]


def test_winning_at_a_table_of_twenty_is_worth_less_than_three_duels():
    def winnings(size):
        table = [[formula.newcomer(DEFAULTS)]] * size
        return formula.rate(table, range(size), 0, DEFAULTS)[0][0].mu - DEFAULTS.mu

    assert winnings(2) < winnings(4) < winnings(20) < 3 * winnings(2)


def test_a_score_counts_a_tie_as_half():
    found = score([Prediction(0, 0, 1, 0.8, outcome) for outcome in (1, 1, 0, 0.5)])
    assert found.log_loss == pytest.approx(-(2.5 * math.log(0.8) + 1.5 * math.log(0.2)) / 4)
    assert (found.accuracy, found.pairs) == (2.5 / 4, 4)


@pytest.mark.parametrize(
    "league",
    [
        League(600, 30, spread=1.5),
        League(1200, 30, (2, 3), spread=0.05, drift=0),
        League(600, 30, (3, 5), 0.4, turnover=0.3, weakness=1.5, learning=1),
        League(30, 100, (60, 60)),
    ],
    ids=["skill", "luck", "newcomers", "crowds"],
)
def test_the_fit_beats_the_defaults_and_plain_openskill_on_unseen_matches(league):
    oracle, fitted, defaults, plain = log_losses(league, seed=1)
    assert oracle < fitted < min(defaults, plain)


def test_a_short_history_stays_near_the_defaults():
    upsets = [Contest(day * DAY_MS, ["a", "b"], [day % 2, 1 - day % 2]) for day in range(5)]
    assert fit([], DEFAULTS) == DEFAULTS
    assert fit(upsets, DEFAULTS).beta == pytest.approx(DEFAULTS.beta, rel=0.3)


def test_only_the_named_parameters_move():
    contests, _ = play(League(200, 20, spread=2), seed=1)
    fitted = fit(contests, DEFAULTS, ["beta"])
    assert fitted.beta < DEFAULTS.beta / 2
    assert replace(fitted, beta=DEFAULTS.beta) == DEFAULTS
