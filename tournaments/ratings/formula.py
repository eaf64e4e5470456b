"""How one match moves ratings: Weng and Lin's Bradley-Terry update, as openskill has it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple, Self

from openskill.models import BradleyTerryFull, BradleyTerryFullRating

DAY_MS = 24 * 60 * 60 * 1000
PROVISIONAL_MATCHES = 10
PROVISIONAL_SHARE = 0.95
"""A rating is provisional again when its uncertainty is back to this share of a newcomer's."""
HALF_PRACTISED = 5
KAPPA = 0.25
"""No match leaves less than this share of a variance."""


@dataclass(frozen=True, slots=True)
class Parameters:
    """The first seven are in rating points, and the others are ratios."""

    mu: float = 1500.0
    """A newcomer's rating."""
    sigma: float = 200.0
    """A newcomer's uncertainty, and the most that anyone has."""
    beta: float = 400.0
    """The luck in one match. Beside `sigma` it is four times openskill's default."""
    tau: float = 5.0
    """The uncertainty that each match adds, so that a rating never sets."""
    drift: float = 7.0
    """The uncertainty that a day without a match adds."""
    practice: float = 0.0
    """How far below their rating a newcomer plays. Half of it is gone after five matches."""
    gap: float = 0.0
    """How far below experienced opponents a newcomer starts."""
    pull: float = 0.0
    """How much a newcomer's first opponents say about the newcomer, from 0 to 1."""
    gain: float = 1.0
    """How much a duel tells."""
    gamma: float = 1.0
    """How fast uncertainty shrinks. openskill's own damping would keep everyone vague for ever."""
    overlap: float = 1 / 3
    """How much one player's comparisons at a table repeat each other, from 0 to 1."""
    sharpness: float = 1.0
    """How much a lead in rating is worth in a prediction."""
    caution: float = 1.0
    """How much uncertainty tempers a prediction."""


class Skill(NamedTuple):
    """What is believed about one player, as of their latest match."""

    mu: float
    sigma: float
    matches: int = 0
    played_ms: int = 0


Side = Sequence[Skill]


@dataclass(frozen=True, slots=True)
class Comparison:
    """What one opposing side, given by its index, did to a side's rating."""

    opponent: int
    expected: float
    score: float
    points: float


class _ScratchTeams(list[list[BradleyTerryFullRating]]):
    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        """openskill copies its input to spare it, but nothing reads this again."""
        return self


def newcomer(parameters: Parameters) -> Skill:
    return Skill(parameters.mu, parameters.sigma)


def aged(skill: Skill, now_ms: int, parameters: Parameters) -> Skill:
    """The same rating, less certain for the time that has passed."""
    days = max(0, now_ms - skill.played_ms) / DAY_MS
    sigma = math.sqrt(skill.sigma**2 + parameters.drift**2 * days)
    return Skill(skill.mu, min(sigma, parameters.sigma), skill.matches, skill.played_ms)


def greenness(matches: int) -> float:
    """1 for a newcomer, falling towards 0."""
    return HALF_PRACTISED / (HALF_PRACTISED + matches)


def is_provisional(skill: Skill, parameters: Parameters) -> bool:
    is_vague = skill.sigma >= PROVISIONAL_SHARE * parameters.sigma
    return skill.matches < PROVISIONAL_MATCHES or is_vague


def seated(sides: Sequence[Side], at_ms: int, parameters: Parameters) -> list[list[Skill]]:
    """Everyone's skill as a match begins: absences are counted, and newcomers are placed."""
    table = [skill for side in sides for skill in side]
    return [
        [
            aged(skill, at_ms, parameters) if skill.matches else _placed(skill, table, parameters)
            for skill in side
        ]
        for side in sides
    ]


def chance(side: Side, other: Side, parameters: Parameters) -> float:
    """That `side` finishes ahead of `other`, a tie counting as half."""
    doubt = parameters.caution * (_variance(side) + _variance(other))
    lead = parameters.sharpness * _lead(side, other, parameters)
    return _logistic(lead / math.sqrt(2 * parameters.beta**2 + doubt))


def outcome(place: int, other_place: int) -> float:
    return 0.5 if place == other_place else float(place < other_place)


def rate(
    sides: Sequence[Side], places: Sequence[int], at_ms: int, parameters: Parameters
) -> list[list[Skill]]:
    """Everyone's skill after a match of two or more `seated` sides, each with its place."""
    weight = _weight(len(sides), parameters)
    model = _model(parameters.beta, parameters.tau, weight * parameters.gamma)
    teams = _ScratchTeams(
        [BradleyTerryFullRating(_form(skill, parameters), skill.sigma) for skill in side]
        for side in sides
    )
    return [
        [
            Skill(
                old.mu + weight * (new.mu - _form(old, parameters)),
                new.sigma,
                old.matches + 1,
                max(old.played_ms, at_ms),
            )
            for old, new in zip(side, team, strict=True)
        ]
        for side, team in zip(sides, model.rate(teams, ranks=list(places)), strict=True)
    ]


def explain(
    sides: Sequence[Side], places: Sequence[int], parameters: Parameters
) -> list[list[Comparison]]:
    """What `rate` makes of each side, opponent by opponent. The points add up to its change."""
    weight = _weight(len(sides), parameters)
    variances = [_variance(side) + len(side) * parameters.tau**2 for side in sides]

    def compare(one: int, other: int) -> Comparison:
        spread = math.sqrt(2 * parameters.beta**2 + variances[one] + variances[other])
        expected = _logistic(_lead(sides[one], sides[other], parameters) / spread)
        score = outcome(places[one], places[other])
        points = weight * variances[one] / spread * (score - expected)
        return Comparison(other, expected, score, points)

    indexes = range(len(sides))
    return [[compare(one, other) for other in indexes if other != one] for one in indexes]


@lru_cache(maxsize=64)
def _model(beta: float, tau: float, gamma: float) -> BradleyTerryFull:
    return BradleyTerryFull(beta=beta, tau=tau, kappa=KAPPA, gamma=lambda *_: gamma)


def _placed(new: Skill, table: Side, parameters: Parameters) -> Skill:
    """Each of the others has a say that grows with their experience."""
    shift = sum(
        (parameters.pull * (other.mu - parameters.mu) - parameters.gap)
        * (1 - greenness(other.matches))
        for other in table
    )
    return Skill(new.mu + shift / (len(table) - 1), new.sigma)


def _weight(sides: int, parameters: Parameters) -> float:
    """One lucky match beats everyone at the table, so its comparisons are not separate news."""
    return parameters.gain / (1 + parameters.overlap * (sides - 2))


def _form(skill: Skill, parameters: Parameters) -> float:
    """How well they play today. Practice is kept out of the rating, or a loss could raise it."""
    return skill.mu - parameters.practice * greenness(skill.matches)


def _lead(side: Side, other: Side, parameters: Parameters) -> float:
    ours, theirs = (sum(_form(skill, parameters) for skill in one) for one in (side, other))
    return ours - theirs


def _variance(side: Side) -> float:
    return sum(skill.sigma**2 for skill in side)


def _logistic(x: float) -> float:
    return (1 + math.tanh(x / 2)) / 2
