"""Times the house bots' decisions."""

import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from statistics import quantiles
from typing import NamedTuple

from games.bots import Choice, Perception
from games.chance import Chance
from games.registry import get_game
from games.simulation import contest

DECISIONS = 2_000


class Cost(NamedTuple):
    """In milliseconds of CPU."""

    game: str
    level: str
    decisions: int
    first: float
    p99: float
    worst: float


def measure(key: str, level: str) -> Cost:
    """At the game's largest table, in a new process, so that nothing is loaded or cached yet."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(_measure_here, key, level).result()


def _measure_here(key: str, level: str) -> Cost:
    game = get_game(key)
    costs: list[float] = []

    def timed(perception: Perception, chance: Chance) -> Choice:
        began = time.thread_time()
        choice = game.bots[level](perception, chance)
        costs.append(1000 * (time.thread_time() - began))
        return choice

    while len(costs) < DECISIONS:
        contest(game, [timed] * game.max_seats, 1, str(len(costs)), {})
    return Cost(key, level, len(costs), costs[0], quantiles(costs, n=100)[-1], max(costs))
