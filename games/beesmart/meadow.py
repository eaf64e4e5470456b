"""The grid of flowers, and how a tile is counted. Tiles are numbered row by row from 0."""

from collections.abc import Iterable, Sequence
from itertools import permutations

COLOURS = ("red", "yellow", "green", "blue", "purple", "white")
COLUMNS = 6
ROWS = 5
TILES = range(COLUMNS * ROWS)

Flower = tuple[str, str]
"""The colour of the petals, then that of the centre."""
Meadow = tuple[Flower, ...]

FLOWERS: Meadow = tuple(permutations(COLOURS, 2))


def showing(meadow: Sequence[Flower], colour: str) -> list[int]:
    return [tile for tile, flower in enumerate(meadow) if colour in flower]


def in_line(tile: int, others: Iterable[int]) -> tuple[int, ...]:
    """Those of `others` that share a row or a column with the tile."""
    row, column = divmod(tile, COLUMNS)
    return tuple(other for other in others if other // COLUMNS == row or other % COLUMNS == column)


def count_all(marked: Sequence[int]) -> list[int]:
    """For every tile, how many of the marked tiles are in line with it."""
    rows, columns = [0] * ROWS, [0] * COLUMNS
    for tile in marked:
        rows[tile // COLUMNS] += 1
        columns[tile % COLUMNS] += 1
    counts = [in_row + in_column for in_row in rows for in_column in columns]
    for tile in marked:
        counts[tile] -= 1  # It lies in both of its lines, and counts once.
    return counts


def swapped(meadow: Meadow, first: int, second: int) -> Meadow:
    flowers = list(meadow)
    flowers[first], flowers[second] = flowers[second], flowers[first]
    return tuple(flowers)


def tile_name(tile: int) -> str:
    """A letter for the column and a number for the row: A1 is top left."""
    row, column = divmod(tile, COLUMNS)
    return f"{'ABCDEF'[column]}{row + 1}"
