"""Trains Bee-Careful's lane network from nothing, and rewrites games/bee_careful/worth.json."""

import argparse
import json

import numpy as np

from benchmarks.lane_worth.lanes import Lanes
from benchmarks.lane_worth.learner import Learner
from benchmarks.lane_worth.self_play import self_play
from benchmarks.lane_worth.turns import Turns
from games.bee_careful.worth import FILE

GENERATIONS = 36
MATCHES_EACH = 1_500


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    luck, lanes = np.random.default_rng(parser.parse_args().seed), Lanes()
    learner = Learner(lanes, luck)
    for generation in range(GENERATIONS):
        lessons = self_play(Turns(lanes, learner.values()), MATCHES_EACH, luck)
        error = learner.learn(lessons, rate=0.0005 + 0.02 * (1 - generation / GENERATIONS) ** 1.5)
        print(f"Generation {generation + 1}: off by {error:.2f} steps", flush=True)
    FILE.write_text(json.dumps(learner.network()._asdict(), separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
