"""Starting rounds, found by exact-cover search, that shift into the longest possible schedules.

Players are numbered in orbits of a commutative group, and any left over at the end stay fixed.
Each element of the group shifts the base round into one round. The shifts of a base table, which
has one player of each orbit, make up one more round.
"""

from typing import NamedTuple


class Starter(NamedTuple):
    moduli: tuple[int, ...]
    """The group is the product of the integers modulo each of these."""
    base_round: tuple[tuple[int, ...], ...]
    base_tables: tuple[tuple[int, ...], ...]


def _starter(moduli: tuple[int, ...], base_round: str, base_tables: str = "") -> Starter:
    def read(tables: str) -> tuple[tuple[int, ...], ...]:
        return tuple(tuple(map(int, table.split("-"))) for table in tables.split())

    return Starter(moduli, read(base_round), read(base_tables))


STARTERS = {
    (15, 3): _starter((7,), "0-7-14 1-6-12 2-5-10 3-4-13 8-9-11"),
    (21, 3): _starter(
        (7,), "0-7-14 1-2-4 3-13-15 5-10-18 6-12-16 8-9-11 17-19-20", "0-11-16 0-9-15 0-8-18"
    ),
    (24, 3): _starter((11,), "0-9-18 1-12-20 2-7-19 3-16-22 4-5-8 6-11-23 10-13-14 15-17-21"),
    (30, 3): _starter(
        (14,), "0-10-16 1-2-19 3-9-12 4-14-28 5-24-29 6-8-17 7-20-22 11-18-23 13-21-27 15-25-26"
    ),
    (33, 3): _starter(
        (11,),
        "0-1-3 2-7-13 4-19-31 5-12-22 6-10-24 8-28-29 9-14-17 11-16-18 15-23-26 20-21-27 25-30-32",
        "0-12-26 0-13-22 0-20-24 0-14-30 0-21-23",
    ),
    (36, 3): _starter(
        (17,),
        "0-26-33 1-12-31 2-25-27 3-18-35 4-7-16 5-15-22 6-17-34 8-9-30 10-14-28 11-13-23 "
        "19-20-24 21-29-32",
    ),
    (39, 3): _starter(
        (13,),
        "0-1-3 2-7-18 4-11-24 5-9-14 6-33-34 8-25-29 10-26-35 12-36-38 13-27-32 15-17-22 "
        "16-28-31 19-20-23 21-30-37",
        "0-14-35 0-19-32 0-21-31 0-23-30 0-25-36 0-15-33",
    ),
    (24, 4): _starter((7,), "0-8-9-11 1-2-4-14 3-13-19-23 5-10-20-21 6-12-17-22 7-15-16-18"),
    (28, 4): _starter(
        (3, 3), "0-1-4-10 2-6-13-26 3-14-16-19 5-21-23-24 7-12-18-27 8-11-20-22 9-15-17-25"
    ),
    (36, 4): _starter(
        (3, 3),
        "0-1-3-10 2-7-19-35 4-22-27-34 5-15-20-31 6-9-11-17 8-18-24-28 12-30-32-33 "
        "13-21-25-26 14-16-23-29",
        "0-17-23-31 0-15-25-34",
    ),
    (40, 4): _starter(
        (13,),
        "0-13-26-39 1-2-16-25 3-6-22-23 4-11-31-36 5-9-14-17 7-12-28-30 8-10-32-38 "
        "15-21-29-33 18-20-27-37 19-24-34-35",
    ),
    (52, 4): _starter(
        (17,),
        "0-17-34-51 1-16-41-44 2-15-20-31 3-14-36-49 4-13-40-45 5-12-42-43 6-11-21-30 "
        "7-10-18-33 8-9-22-29 19-32-37-48 23-28-38-47 24-27-35-50 25-26-39-46",
    ),
}
"""By the number of players and the table size."""
