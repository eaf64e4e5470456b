"""From one player's results to their season points and division. Ratings play no part in it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil, floor
from typing import Any

DAY_MS = 86_400_000


@dataclass(frozen=True, slots=True)
class Division:
    key: str
    name: str
    floor: int
    loss: int
    """What coming last costs. It grows, so that playing a lot is not enough to reach the top."""


@dataclass(frozen=True, slots=True)
class Rules:
    """A season stores its own, so new defaults change only the seasons to come."""

    divisions: tuple[Division, ...] = (
        Division("clover", "Clover", 0, 10),
        Division("lavender", "Lavender", 100, 15),
        Division("poppy", "Poppy", 200, 20),
        Division("sunflower", "Sunflower", 350, 30),
        Division("orchid", "Orchid", 500, 35),
        Division("royal-jelly", "Royal Jelly", 700, 40),
    )
    placement_matches: int = 5
    placement_win: int = 50
    win: int = 30
    grace_days: int = 7
    warning_days: int = 2
    daily_decay: int = 10
    decay_floor: int = 200

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Rules":
        return cls(**{**stored, "divisions": tuple(Division(**one) for one in stored["divisions"])})

    def division_at(self, points: int) -> Division:
        return next(one for one in reversed(self.divisions) if one.floor <= points)


@dataclass(frozen=True, slots=True)
class Played:
    match_id: str
    ended_ms: int
    share: Fraction
    """Of the other sides that the player beat."""


@dataclass(frozen=True, slots=True)
class Progress:
    """Where one player stands in one pool, and what that means for them."""

    rules: Rules
    points: int = 0
    matches: int = 0
    played_ms: int = 0

    @property
    def placements_left(self) -> int:
        return max(0, self.rules.placement_matches - self.matches)

    @property
    def division(self) -> Division | None:
        return None if self.placements_left else self.rules.division_at(self.points)

    @property
    def next_division(self) -> Division | None:
        return next((one for one in self.rules.divisions if one.floor > self.points), None)

    @property
    def points_needed(self) -> int:
        return self.next_division.floor - self.points if self.next_division else 0

    @property
    def wins_needed(self) -> int:
        return ceil(self.points_needed / self.rules.win)

    @property
    def is_on_the_edge(self) -> bool:
        """Whether the next loss relegates."""
        return self.division is not None and 0 < self.points == self.division.floor

    @property
    def can_decay(self) -> bool:
        return self.division is not None and self.points > self.rules.decay_floor

    @property
    def decay_ms(self) -> int:
        """When absence first costs points."""
        return self.played_ms + self.rules.grace_days * DAY_MS

    @property
    def warning_ms(self) -> int:
        return self.decay_ms - self.rules.warning_days * DAY_MS


@dataclass(frozen=True, slots=True)
class Step:
    match_id: str
    before: Progress
    after: Progress

    @property
    def change(self) -> int:
        return self.after.points - self.before.points


def share_beaten(place: int, others: Sequence[int]) -> Fraction:
    """A tie counts as half."""
    halves = sum(2 if place < other else place == other for other in others)
    return Fraction(halves, 2 * len(others))


def climb(history: Iterable[Played], rules: Rules) -> list[Step]:
    """`history` is in the order of ending."""
    steps, progress = [], Progress(rules)
    for played in history:
        before = _decayed(progress, played.ended_ms)
        points = _points_after(before, played.share)
        progress = Progress(rules, points, before.matches + 1, played.ended_ms)
        steps.append(Step(played.match_id, before, progress))
    return steps


def progress_at(history: Iterable[Played], at_ms: int, rules: Rules) -> Progress:
    steps = climb(history, rules)
    return _decayed(steps[-1].after, at_ms) if steps else Progress(rules)


def next_change_ms(progress: Progress, now_ms: int) -> int | None:
    """When absence next brings a warning, or takes points."""
    if not progress.can_decay:
        return None
    if now_ms < progress.warning_ms:
        return progress.warning_ms
    return progress.decay_ms + _days_charged(progress, now_ms) * DAY_MS


def _days_charged(progress: Progress, at_ms: int) -> int:
    return max(0, (at_ms - progress.decay_ms) // DAY_MS + 1)


def _decayed(after_match: Progress, at_ms: int) -> Progress:
    if not after_match.can_decay:
        return after_match
    rules = after_match.rules
    lost = _days_charged(after_match, at_ms) * rules.daily_decay
    return replace(after_match, points=max(rules.decay_floor, after_match.points - lost))


def _points_after(before: Progress, share: Fraction) -> int:
    rules, division = before.rules, before.division
    if division is None:
        return before.points + _rounded(share * rules.placement_win)
    points = before.points + _rounded(share * rules.win - (1 - share) * division.loss)
    # A fall stops at the division's floor, so nobody is relegated without a match's warning.
    return points if before.is_on_the_edge else max(division.floor, points)


def _rounded(points: Fraction) -> int:
    return floor(points + Fraction(1, 2))
