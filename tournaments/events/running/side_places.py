"""A result names seats, and a format knows only sides."""

from collections.abc import Sequence

from tournaments.matches.models import Result


def places_of(result: Result, sides: Sequence[Sequence[int]]) -> tuple[int | None, ...]:
    """`sides` are groups of seats. One that any of its seats forfeited has no place."""
    absent = set(result.forfeits)
    return tuple(result.places[side[0] - 1] if absent.isdisjoint(side) else None for side in sides)
