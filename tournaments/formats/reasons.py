"""The answers to "why this table?" that several formats give."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import combinations

from tournaments.formats.facts import Reason
from tournaments.formats.seating import Seats
from tournaments.formats.wording import mention
from tournaments.language import counted, figure, listed


def on_scores(sides: Sequence[int], points: Mapping[int, Fraction]) -> Reason:
    first = points[sides[0]]
    if all(points[side] == first for side in sides[1:]):
        who = "Both" if len(sides) == 2 else "All"
        return Reason(f"{who} have {counted(first, '{n} point', '{n} points')}.")
    scores = listed(f"{mention(side)} has {figure(points[side])}" for side in sides)
    return Reason(f"{scores}: the closest scores that the rules of the draw allowed.")


def on_meetings(sides: Sequence[int], met: Mapping[int, Mapping[int, int]]) -> Iterator[Reason]:
    repeats = [(a, b) for a, b in combinations(sides, 2) if b in met[a]]
    if not repeats:
        yield Reason("They have not met before.")
    for a, b in repeats:
        yield Reason(
            f"{mention(a, b)} have met {_times(met[a][b])} before."
            " No draw with fewer repeats was found.",
            compromise=True,
        )


def on_seats(sides: Sequence[int], seats: Seats) -> Reason:
    if barred := seats.breaches(sides):
        return Reason(
            f"{mention(sides[0])} starts. At this table, {mention(*barred)} could not be spared"
            " a seat that they have had too often, or twice running.",
            compromise=True,
        )
    starts = seats.counts[sides[0]][0]
    history = f"has started {_times(starts)}" if starts else "has not started before"
    return Reason(f"Seats even out over the stage. {mention(sides[0])} starts, and {history}.")


def on_short_table(size: int, field: int) -> Reason:
    return Reason(
        f"A table of {size}, so that all {field} can play. Short tables rotate.", compromise=True
    )


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")
