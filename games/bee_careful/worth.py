"""What a lane is worth, in steps: its progress, less its risks, plus its opportunities.

The answer comes from a small neural network, which `benchmarks.lane_worth` trains by self-play.
"""

import json
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from games.bee_careful.pieces import (
    DIE_SIDES,
    GROUND,
    HIVE,
    HOUSE,
    Ground,
    Lane,
    forward,
    on_track,
    shifted,
)

FILE = Path(__file__).with_suffix(".json")
BEES = 5
SPACES = HIVE + 1
FEATURES = (BEES + 3) * SPACES
WEIGHT_SCALE = 100
"""Weights are stored as whole hundredths."""

_NO_WHEEL, _FORCED_CARD = HIVE - 1, HIVE
_LANDINGS = [
    [
        {Ground.BROWN: space, Ground.DARK: _FORCED_CARD}.get(GROUND[space], _NO_WHEEL)
        for space in (forward(origin, roll + 1) for roll in range(DIE_SIDES))
    ]
    for origin in range(HIVE)
] + [[_FORCED_CARD] * DIE_SIDES]
"""By origin and roll, and lower is better: a spin near the house has most to gain from a swap."""


class Network(NamedTuple):
    hidden: list[list[int]]
    """For each feature, what it adds to each hidden unit."""
    output: list[int]
    step: float
    """What the network gives for an average step along the lane."""
    turn: float
    jam: float
    noise: float
    """What a turn is worth, and what each of these effects costs, in steps."""


def features(lane: Lane) -> list[int]:
    """Each bee's space, the two bees most at risk, and the best landing that each roll offers."""
    track = on_track(lane) or [HOUSE]
    landings = map(min, *(_LANDINGS[space] for space in lane))
    return [
        *(slot * SPACES + space for slot, space in enumerate((*lane, track[0], track[-1]))),
        *(FEATURES - SPACES + landing for landing in landings),
    ]


@cache
def network() -> Network:
    return Network(**json.loads(FILE.read_text()))


@lru_cache(maxsize=2**15)
def worth(lane: Lane) -> float:
    """Three bees race exactly as five do with two in the hive."""
    lane = (HIVE,) * (BEES - len(lane)) + lane
    hidden, output, step, turn, *_ = network()
    if lane[-1] == HIVE:
        return worth(shifted(lane, HIVE, HIVE - 1)) + turn
    units = map(sum, zip(*[hidden[feature] for feature in features(lane)], strict=True))
    learned: int = sum([unit * w for unit, w in zip(units, output, strict=True) if unit > 0])
    return (sum(lane) + learned / WEIGHT_SCALE**2) / step
