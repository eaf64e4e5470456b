"""How many sit at each table, and who takes which seat."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby, permutations
from typing import TypeVar

T = TypeVar("T")

MAX_SEATS = 5


def table_sizes(count: int, table_size: int) -> list[int]:
    """The fewest tables, as even as can be, the larger first: 11 by 4 is 4, 4, 3."""
    tables = -(-count // table_size)
    return [count // tables + (index < count % tables) for index in range(tables)]


def cut_into(items: Sequence[T], sizes: Iterable[int]) -> list[tuple[T, ...]]:
    rest = iter(items)
    return [tuple(next(rest) for _ in range(size)) for size in sizes]


def snake(items: Sequence[T], piles: int) -> list[list[T]]:
    """Deals out and back, which evens the piles' strength: 1 and 4, 2 and 3."""
    dealt: list[list[T]] = [[] for _ in range(piles)]
    for index, item in enumerate(items):
        lap, pile = divmod(index, piles)
        dealt[piles - 1 - pile if lap % 2 else pile].append(item)
    return dealt


def fold(ranked: Sequence[int], scores: dict[int, int], table_size: int) -> list[int]:
    """Reorders standings so that consecutive tables spread the seeds of each score group.

    In pairs, that is the top half of a group against its bottom half.
    """
    order: list[int] = []
    for _, level in groupby(ranked, key=scores.__getitem__):
        group = list(level)
        joining = -len(order) % table_size
        order += group[:joining]
        group = group[joining:]
        tables = len(group) // table_size
        for table in range(tables):
            order += group[table : tables * table_size : tables]
        order += group[tables * table_size :]
    return order


class Seats:
    """Which seats everyone has had."""

    def __init__(self, tables: Iterable[Sequence[int]] = ()) -> None:
        self.counts: dict[int, list[int]] = defaultdict(lambda: [0] * MAX_SEATS)
        self._last: dict[int, int] = {}
        for table in tables:
            self.add(table)

    def add(self, table: Sequence[int]) -> None:
        for seat, side in enumerate(table):
            self.counts[side][seat] += 1
            self._last[side] = seat

    def arrange(self, sides: Sequence[int], turn: int = 0) -> tuple[int, ...]:
        """The seat order that evens out everyone's seats, and then moves them from their last.

        Where history does not decide, `turn` rotates the given order, so that the stronger seed
        does not start at every table.
        """
        size = len(sides)
        sides = [*sides[turn % size :], *sides[: turn % size]]
        costs = [
            [
                self.counts[side][seat] * (size + 1) + (self._last.get(side) == seat)
                for side in sides
            ]
            for seat in range(size)
        ]
        best = min(
            permutations(range(size)), key=lambda order: sum(map(list.__getitem__, costs, order))
        )
        return tuple(sides[index] for index in best)
