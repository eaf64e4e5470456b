"""Rounds of full tables in which nobody meets twice. Players are 0 to n - 1."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import product
from math import gcd, prod
from typing import overload

from tournaments.formats.starters import STARTERS, Starter

Round = tuple[tuple[int, ...], ...]

_BINARY_FIELDS = {4: 0b111, 8: 0b1011, 16: 0b10011, 32: 0b100101, 64: 0b1000011}
"""An irreducible polynomial for each order."""


class Design(Sequence[Round]):
    """Each round is worked out when it is asked for, since a large field has thousands."""

    def __init__(self, makers: Iterable[Callable[[], Round]]) -> None:
        self._makers = tuple(makers)

    def __len__(self) -> int:
        return len(self._makers)

    @overload
    def __getitem__(self, index: int) -> Round: ...
    @overload
    def __getitem__(self, index: slice) -> "Design": ...
    def __getitem__(self, index: int | slice) -> "Round | Design":
        return Design(self._makers[index]) if isinstance(index, slice) else self._makers[index]()


def design(players: int, table_size: int) -> Design:
    """As many rounds as are known here, and at least one. `table_size` divides `players`."""
    if starter := STARTERS.get((players, table_size)):
        return Design(partial(tuple, known) for known in _develop(starter, players))
    tables = players // table_size
    slopes = range(_safe_slopes(tables, table_size))
    makers = [partial(_across_columns, tables, table_size, slope) for slope in slopes]
    if tables % table_size == 0:
        inner = design(tables, table_size)

        def within_columns(index: int) -> Round:
            return tuple(
                tuple(column * tables + player for player in table)
                for column in range(table_size)
                for table in inner[index]
            )

        makers += (partial(within_columns, index) for index in range(len(inner)))
    return Design(makers)


def _safe_slopes(tables: int, columns: int) -> int:
    """Players stand in columns, and a table is a line through one of each; a round is a slope.

    Two lines of different slopes share at most one player, provided that the arithmetic lets any
    two columns' difference be divided by. Where it does not, only the first slopes are safe.
    """
    if tables < columns:
        return 1
    if tables in _BINARY_FIELDS or tables == 9:
        return tables
    return min(tables // gcd(tables, step) for step in range(1, columns))


def _across_columns(tables: int, columns: int, slope: int) -> Round:
    return tuple(
        tuple(c * tables + _point(start, slope, c, tables) for c in range(columns))
        for start in range(tables)
    )


def _point(start: int, slope: int, column: int, order: int) -> int:
    """`start + slope * column`, in the finite field of that order if there is one here."""
    if order in _BINARY_FIELDS:
        while column:
            start ^= slope * (column & 1)
            slope <<= 1
            slope ^= _BINARY_FIELDS[order] * (slope >= order)
            column >>= 1
        return start
    if order == 9:
        # The field of nine is the complex numbers modulo 3.
        (a, b), (c, d), (e, f) = divmod(slope, 3), divmod(column, 3), divmod(start, 3)
        return (e + a * d + b * c) % 3 * 3 + (f + b * d - a * c) % 3
    return (start + slope * column) % order


def _develop(starter: Starter, players: int) -> Iterator[Round]:
    elements = list(product(*map(range, starter.moduli)))
    order = prod(starter.moduli)

    def shifted(table: tuple[int, ...], shift: tuple[int, ...]) -> tuple[int, ...]:
        def move(player: int) -> int:
            if player >= players - players % order:
                return player
            orbit, index = divmod(player, order)
            moved = zip(elements[index], shift, starter.moduli, strict=True)
            return orbit * order + elements.index(tuple((a + b) % m for a, b, m in moved))

        return tuple(map(move, table))

    for shift in elements:
        yield tuple(shifted(table, shift) for table in starter.base_round)
    for table in starter.base_tables:
        yield tuple(shifted(table, shift) for shift in elements)
