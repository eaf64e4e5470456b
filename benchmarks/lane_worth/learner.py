"""The network while it learns: one hidden layer, fitted with Adam."""

import numpy as np

from benchmarks.lane_worth.duels import Values
from benchmarks.lane_worth.lanes import FINISHED, Lanes, Real, Whole
from benchmarks.lane_worth.self_play import Lessons
from games.bee_careful.worth import FEATURES, WEIGHT_SCALE, Network

HIDDEN_UNITS = 24
BATCH = 512
CLOSE_STEPS = 30
"""A position counts for less the further it is from level, on this scale."""


class Learner:
    def __init__(self, lanes: Lanes, luck: np.random.Generator) -> None:
        self._lanes, self._luck = lanes, luck
        self._hidden = luck.normal(0, 0.15, (FEATURES, HIDDEN_UNITS)).astype(np.float32)
        self._output = luck.normal(0, 0.3, HIDDEN_UNITS).astype(np.float32)
        self._costs = np.full(3, 2, np.float32)
        self._weights = (self._hidden, self._output, self._costs)
        self._means = [np.zeros_like(weights) for weights in self._weights]
        self._squares = [np.zeros_like(weights) for weights in self._weights]

    def values(self) -> Values:
        progress = self._lanes.progress
        batches = np.array_split(np.arange(len(progress)), len(progress) // BATCH)
        learned = [np.maximum(self._inputs(b) @ self._hidden, 0) @ self._output for b in batches]
        worth = progress + np.concatenate(learned)
        worth[FINISHED] = worth[FINISHED + 1] + self._costs[0]
        return Values(worth, self._costs.copy())

    def learn(self, lessons: Lessons, rate: float) -> float:
        """Goes through the lessons once, and gives the typical error."""
        mine, theirs, tempo, expected, corrected = lessons
        targets = corrected - self._lanes.progress[mine] + self._lanes.progress[theirs]
        interest = np.exp(-((expected / CLOSE_STEPS) ** 2) / 2)
        squared = 0.0
        for rows in np.array_split(self._luck.permutation(len(mine)), len(mine) // BATCH):
            inputs = self._inputs(np.concatenate([mine[rows], theirs[rows]]))
            units = np.maximum(inputs @ self._hidden, 0)
            ours, rivals = np.split(units @ self._output, 2)
            errors = ours - rivals + tempo[rows] @ self._costs - targets[rows]
            squared += float(errors**2 @ interest[rows])
            pull = (errors * interest[rows] / len(rows)).astype(np.float32)
            both = np.concatenate([pull, -pull])
            hidden = inputs.T @ ((units > 0) * np.outer(both, self._output))
            self._descend((hidden, both @ units, pull @ tempo[rows]), rate)
        return float(np.sqrt(squared / interest.sum()))

    def network(self) -> Network:
        worth, (turn, jam, noise) = self.values().worth, self._costs.tolist()
        # Swaps and penalties wear a lead down, so a step adds less than a step to the final one.
        step = float((worth[FINISHED] - worth[-1]) / self._lanes.progress[FINISHED])
        return Network(
            *(np.rint(layer * WEIGHT_SCALE).astype(int).tolist() for layer in self._weights[:2]),
            *(round(number, 3) for number in (step, turn / step, jam / step, noise / step)),
        )

    def _inputs(self, lanes: Whole) -> Real:
        inputs = np.zeros(len(lanes) * FEATURES, np.float32)
        for feature in self._lanes.features[lanes].T + np.arange(len(lanes)) * FEATURES:
            inputs[feature] += 1
        return inputs.reshape(len(lanes), FEATURES)

    def _descend(self, gradients: tuple[Real, ...], rate: float) -> None:
        moments = zip(self._weights, gradients, self._means, self._squares, strict=True)
        for weights, gradient, mean, square in moments:
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            weights -= rate * mean / (np.sqrt(square) + 1e-6)
