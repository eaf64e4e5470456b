"""A rehearsal small enough to run while a page waits, whatever the field and the settings."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from tournaments.formats.facts import Stage
from tournaments.formats.plan import rounds_for, seeded_stage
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


def draw_sample(plan: Sequence[Settings], entrants: int, seed: str) -> Sample:
    """Entrants are seed numbers. A table has one match, since more would change no seating."""
    size, plan = min(entrants, LARGEST_SAMPLE), [replace(one, series=1) for one in plan]
    fields = accumulate(plan[:-1], lambda left, one: min(left, one.qualify or left), initial=size)
    stages = [(rounds_for(one, field) or 0, field) for one, field in zip(plan, fields, strict=True)]
    rounds, seats = [count for count, _ in stages], sum(count * field for count, field in stages)
    # An arena has no rounds to plan: who meets whom depends on who is free.
    if all(rounds) and sum(rounds) <= MOST_ROUNDS and seats <= MOST_SEATS:
        return Sample(size, rehearse(plan, size, seed, _ANY_MATCH_MS), is_complete=True)
    if isinstance(FORMATS[plan[0].format], RoundRobin):
        size = min(size, LARGEST_SCHEDULE)
    first = Rehearsal(seeded_stage(plan[0], size))
    first.advance()
    return Sample(size, [first.stage], is_complete=False)
