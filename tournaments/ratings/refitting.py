"""Fits a pool's parameters to its own history. `ledger.rebuild_pool` stores them."""

from dataclasses import dataclass

from games.refusal import Refusal
from tournaments.ratings.defaults import defaults_for
from tournaments.ratings.fitting import fit
from tournaments.ratings.formula import Parameters
from tournaments.ratings.history import Score, predict, score
from tournaments.ratings.models import Pool
from tournaments.ratings.replay import postings_from

FEWEST_MATCHES = 200
LEAST_GAIN = 0.0001
"""In log-loss. Less is not worth changing everyone's rating for."""


@dataclass(frozen=True, slots=True)
class Proposal:
    matches: int
    parameters: Parameters
    before: Score
    after: Score

    @property
    def is_better(self) -> bool:
        return self.after.log_loss <= self.before.log_loss - LEAST_GAIN


def propose(pool: Pool) -> Proposal:
    """It takes no lock. Starting from the defaults, the same history always gives the same."""
    contests = [contest for posted in postings_from(pool, 1) if (contest := posted.contest())]
    if len(contests) < FEWEST_MATCHES:
        raise Refusal(
            "too_little_history",
            f"A fit needs {FEWEST_MATCHES} rated matches, and {pool.key} has {len(contests)}. "
            "Try again after more play.",
        )
    fitted = fit(contests, defaults_for(pool.game, pool.variant))
    before, after = (score(predict(contests, one)) for one in (pool.parameters, fitted))
    return Proposal(len(contests), fitted, before, after)
