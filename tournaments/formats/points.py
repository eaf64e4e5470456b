"""What a place at a table is worth."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from math import lcm
from typing import Any

ZERO, HALF, ONE = Fraction(0), Fraction(1, 2), Fraction(1)

BYE_POINTS = ONE
EXCUSED_POINTS = HALF

Places = tuple[int | None, ...]


def add_up(values: Iterable[Fraction]) -> Fraction:
    """As `sum`, but several times faster, since it builds no fraction on the way."""
    total, unit = 0, 1
    for value in values:
        numerator, denominator = value.as_integer_ratio()
        if unit % denominator:
            finer = lcm(unit, denominator)
            total, unit = total * (finer // unit), finer
        total += numerator * (unit // denominator)
    return Fraction(total, unit)


def rank_places(places: Sequence[int | Fraction | None]) -> Places:
    """Any lower-is-better values as places 1, 1, 3. A forfeit stays None."""
    came = [place for place in places if place is not None]
    return tuple(
        None if place is None else 1 + sum(other < place for other in came) for place in places
    )


@lru_cache(maxsize=4096)
def place_points(places: Places, scoring: str = "places") -> tuple[Fraction, ...]:
    """Place p of n scores (n-p)/(n-1), averaged over ties, so a seat expects 1/2 at any table.

    Those who forfeit count towards n, as the last, and score nothing.
    """
    size, places = len(places), rank_places(places)

    def worth(place: int) -> Fraction:
        shared_by = places.count(place)
        if scoring == "winner":
            return Fraction(place == 1, shared_by)
        return (size - place - Fraction(shared_by - 1, 2)) / (size - 1)

    return tuple(ZERO if place is None else worth(place) for place in places)


def duel(place: int | None, other: int | None) -> Fraction:
    """One side's result against another at the same table."""
    if place is None:
        return ZERO
    if other is None or place < other:
        return ONE
    return HALF if place == other else ZERO


def shared_ranks(merits: Mapping[int, Any]) -> dict[int, int]:
    """Best first, where a lower merit is better. Equals keep their order and share, as 1, 1, 3."""
    ranks: dict[Any, int] = {}
    in_order = enumerate(sorted(merits, key=merits.__getitem__), 1)
    return {key: ranks.setdefault(merits[key], position) for position, key in in_order}
