"""A rehearsal small enough to run while a page waits, whatever the field and the settings."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from tournaments.formats.facts import Entrant, Stage
from tournaments.formats.registry import FORMATS
from tournaments.formats.rehearsal import Rehearsal, rehearse
from tournaments.formats.round_robin import RoundRobin
from tournaments.formats.settings import Settings

LARGEST_SAMPLE = 256
LARGEST_SCHEDULE = 100
"""A round robin works out all its rounds in order to draw the first."""
MOST_ROUNDS = 24
MOST_SEATS = 2400
"""Entrants times rounds, over all stages."""
_ANY_MATCH_MS = 60_000


@dataclass(frozen=True, slots=True)
class Sample:
    entrants: int
    """The size of the field that was drawn, which may be less than was asked for."""
    stages: list[Stage]
    is_complete: bool
    """Otherwise there is only the first draw."""


def _fields(plan: Sequence[Settings], entrants: int) -> Iterator[Stage]:
    """Each stage with a field of the size that it will have, and no tables."""
    for settings in plan:
        yield Stage(settings, tuple(Entrant(seed, seed) for seed in range(1, entrants + 1)))
        entrants = min(entrants, settings.qualify or entrants)


def draw_sample(plan: Sequence[Settings], entrants: int, seed: str) -> Sample:
    """Entrants are seed numbers. A table has one match, since more would change no seating."""
    size, plan = min(entrants, LARGEST_SAMPLE), [replace(one, series=1) for one in plan]
    stages = list(_fields(plan, size))
    rounds = [FORMATS[stage.settings.format].planned_rounds(stage) or 0 for stage in stages]
    seats = sum(count * len(one.entrants) for count, one in zip(rounds, stages, strict=True))
    # An arena has no rounds to plan: who meets whom depends on who is free.
    if all(rounds) and sum(rounds) <= MOST_ROUNDS and seats <= MOST_SEATS:
        return Sample(size, rehearse(plan, size, seed, _ANY_MATCH_MS), is_complete=True)
    if isinstance(FORMATS[plan[0].format], RoundRobin):
        size = min(size, LARGEST_SCHEDULE)
    first = Rehearsal(next(_fields(plan, size)))
    first.advance()
    return Sample(size, [first.stage], is_complete=False)
