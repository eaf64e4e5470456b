"""Every possible lane by number, so that moving a bee is two look-ups in arrays."""

from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

from games.bee_careful.pieces import HIVE, HOUSE, Lane
from games.bee_careful.worth import BEES, SPACES, features

Whole = NDArray[np.integer]
Real = NDArray[np.floating]
Flags = NDArray[np.bool_]

FINISHED = 0


class Lanes:
    """The first lane is `FINISHED`, the second a step short of that, and the last in the house."""

    def __init__(self) -> None:
        every = list(combinations_with_replacement(range(HIVE, HOUSE - 1, -1), BEES))
        self.spaces = np.array(every, np.int32)
        self.features = np.empty((len(every), len(features(every[0]))), np.int16)
        for number, lane in enumerate(every):
            self.features[number] = features(lane)
        self.progress = self.spaces.sum(axis=1).astype(np.float32)
        self.on_track = (self.spaces > HOUSE) & (self.spaces < HIVE)

        others = np.stack([np.delete(self.spaces, bee, axis=1) for bee in range(BEES)], axis=1)
        _, numbers = np.unique(others @ SPACES ** np.arange(BEES - 1), return_inverse=True)
        self._without = numbers.reshape(-1, BEES).astype(np.int32) * SPACES
        self._with = np.zeros(self._without.max() + SPACES, np.int32)
        self._with[self._without + self.spaces] = np.arange(len(every))[:, None]

    def number(self, lane: Lane) -> int:
        return int((self.spaces == lane).all(axis=1).argmax())

    def lift(self, lanes: Whole) -> Whole:
        """For each bee of each lane, the lane without it. Only `put` makes sense of that."""
        return self._without.take(lanes, axis=0)

    def put(self, lifted: Whole, space: Whole | int) -> Whole:
        return self._with.take(lifted + space)
