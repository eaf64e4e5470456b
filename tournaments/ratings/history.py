"""Past matches, from a pool or from a file, and how well ratings would have foretold them."""

import math
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Generic, NamedTuple, TypeVar

from tournaments.ratings import formula
from tournaments.ratings.formula import Parameters, Skill

Who = TypeVar("Who", bound=Hashable)

SUREST = 1e-12


class Contest(NamedTuple, Generic[Who]):
    """As much of a match as ratings know: two or more sides, each with its place."""

    at_ms: int
    sides: Sequence[Sequence[Who]]
    places: Sequence[int]


class Prediction(NamedTuple):
    """For two sides of one contest, all three given by their indexes."""

    contest: int
    side: int
    opponent: int
    chance: float
    outcome: float


@dataclass(frozen=True, slots=True)
class Score:
    log_loss: float
    accuracy: float
    """A tie, or an even chance, counts as half right."""
    pairs: int


def predict(
    contests: Iterable[Contest[Who]], parameters: Parameters, start: int = 0
) -> Iterator[Prediction]:
    """Every pair of the contests from index `start` on, each foretold before it is rated."""
    skills: dict[Who, Skill] = {}
    newcomer = formula.newcomer(parameters)
    for number, (at_ms, sides, places) in enumerate(contests):
        known = [[skills.get(player, newcomer) for player in side] for side in sides]
        before = formula.seated(known, at_ms, parameters)
        if number >= start:
            for one, other in combinations(range(len(sides)), 2):
                chance = formula.chance(before[one], before[other], parameters)
                outcome = formula.outcome(places[one], places[other])
                yield Prediction(number, one, other, chance, outcome)
        for side, after in zip(sides, formula.rate(before, places, at_ms, parameters), strict=True):
            skills.update(zip(side, after, strict=True))


def score(predictions: Iterable[Prediction]) -> Score:
    loss = right = 0.0
    pairs = 0
    for *_, chance, outcome in predictions:
        loss -= outcome * math.log(max(chance, SUREST))
        loss -= (1 - outcome) * math.log(max(1 - chance, SUREST))
        right += 0.5 if chance == 0.5 else outcome if chance > 0.5 else 1 - outcome
        pairs += 1
    return Score(loss / pairs, right / pairs, pairs)
