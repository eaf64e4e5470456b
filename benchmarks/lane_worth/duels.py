"""Thousands of two-player matches at once, as arrays."""

from dataclasses import dataclass

import numpy as np

from benchmarks.lane_worth.lanes import Flags, Real, Whole
from games.bee_careful.pieces import Effect

COLUMNS = {Effect.SKIP: 0, Effect.JAM: 1, Effect.NOISE: 2}
SKIP, JAM, NOISE = COLUMNS.values()


@dataclass(frozen=True)
class Values:
    worth: Real
    """By lane."""
    costs: Real
    """By effect. A skip costs what a turn is worth."""


@dataclass
class Duels:
    """Each as the player in turn sees it. An effect is 1 while it waits."""

    mine: Whole
    theirs: Whole
    my_effects: Whole
    their_effects: Whole

    def __getitem__(self, rows: Whole | Flags) -> "Duels":
        return Duels(*(column[rows] for column in vars(self).values()))

    def __setitem__(self, rows: Whole | Flags, other: "Duels") -> None:
        for name, column in vars(other).items():
            getattr(self, name)[rows] = column

    def turned(self) -> "Duels":
        return Duels(self.theirs, self.mine, self.their_effects, self.my_effects)

    def tempo(self) -> Real:
        """How many times each of `Values.costs` counts for the player about to roll."""
        return self.their_effects - self.my_effects + np.array([0.5, 0, 0], np.float32)

    def lead(self, values: Values) -> Real:
        return values.worth[self.mine] - values.worth[self.theirs] + self.tempo() @ values.costs
