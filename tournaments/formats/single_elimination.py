"""Single elimination: the best of each table go on, until one table is left."""

from collections.abc import Sequence
from functools import lru_cache

from tournaments.formats.bracket import Node, Source
from tournaments.formats.elimination import Elimination
from tournaments.formats.seating import table_sizes
from tournaments.formats.settings import ImpossibleSettings, Settings

_SECTION = "Bracket"


class SingleElimination(Elimination):
    key = "single-elimination"
    name = "Single elimination"
    blurb = "The best at each table go on and the rest are out, up to a final."
    fields = ("table_size", "advance", "third_place", "series", "qualify")

    def check(self, settings: Settings, entrants: int | None) -> None:
        size = settings.table_size
        if settings.advance >= size:
            raise ImpossibleSettings(
                "advance",
                f"If {settings.advance} advance from a table of {size}, nobody is knocked out."
                f" Let {size // 2} advance.",
                {"advance": size // 2},
            )
        if settings.third_place and size > 2:
            raise ImpossibleSettings(
                "third_place",
                f"A final of {size} already decides third place. Turn the third-place match off.",
                {"third_place": False},
            )

    def shape(self, settings: Settings, entrants: int) -> Sequence[Node]:
        return _shape(entrants, settings.table_size, settings.advance, settings.third_place)


@lru_cache(maxsize=64)
def _shape(entrants: int, size: int, advance: int, third_place: bool) -> tuple[Node, ...]:
    # Sources are kept in the order of the seeds that they would carry if every favourite won.
    field = [Source(None, position) for position in range(entrants)]
    rounds: list[dict[str, tuple[Source, ...]]] = []
    while len(field) > size:
        tables = {
            f"r{len(rounds) + 1}-t{index}": table
            for index, table in enumerate(_deal(field, size, advance), 1)
        }
        rounds.append(tables)
        favourites = {
            source: Source(key, place)
            for key, table in tables.items()
            for place, source in enumerate(table[: _through(len(table), advance)])
        }
        field = [favourites[source] for source in field if source in favourites]

    last = len(rounds) + 1
    columns = [[Node("final", "Final", _SECTION, "Final", last, tuple(field), tier=last + 1)]]
    for number in range(last - 1, 0, -1):
        feeding = dict.fromkeys(s.node for node in columns[0] for s in node.sources if s.node)
        tables = {key: rounds[number - 1][key] for key in feeding}
        columns.insert(0, _column(tables, number, last - number, advance))
    nodes = [node for column in columns for node in column]
    if third_place and entrants >= 4:
        losers = tuple(Source(node.key, 1) for node in columns[-2])
        name = "Third-place match"
        nodes.append(Node("third", name, name, name, last, losers, tier=last))
    return tuple(nodes)


def _through(seated: int, advance: int) -> int:
    return max(1, min(advance, seated - 1))


def _deal(field: list[Source], size: int, advance: int) -> list[tuple[Source, ...]]:
    """One round's tables, with a bye as a table of one."""
    if size % advance:
        # Full tables cannot feed full tables, so byes would gain nothing: everyone plays.
        return _seed_tables(field, table_sizes(len(field), size), advance)
    survivors = size
    while survivors * size // advance < len(field):
        survivors = survivors * size // advance
    tables = -(-(len(field) - survivors) // (size - advance))
    byes = survivors - tables * advance
    playing = len(field) - byes
    sizes = [playing // tables + (index < playing % tables) for index in range(tables)]
    return [(source,) for source in field[:byes]] + _seed_tables(field[byes:], sizes, advance)


def _seed_tables(field: list[Source], sizes: list[int], advance: int) -> list[tuple[Source, ...]]:
    """Deals out and back, so that the favourites all go on and the top seeds have the best odds.

    Those are at a small table, unless it is so small that fewer advance from it.
    """
    sizes = sorted(sizes, key=lambda size: (-_through(size, advance), size))
    through = [_through(size, advance) for size in sizes]
    seats = [
        (place >= through[table], -through[table], place, -table if place % 2 else table, table)
        for table, size in enumerate(sizes)
        for place in range(size)
    ]
    tables: list[list[Source]] = [[] for _ in sizes]
    for source, (*_, table) in zip(field, sorted(seats), strict=True):
        tables[table].append(source)
    return [tuple(table) for table in tables]


def _column(
    tables: dict[str, tuple[Source, ...]], number: int, to_final: int, advance: int
) -> list[Node]:
    name = {(1, 2): "Semi-final", (2, 4): "Quarter-final"}.get((to_final, len(tables)))
    column = f"{name}s" if name else f"Round {number}"
    return [
        Node(
            key,
            f"{name} {index}" if name else f"Round {number}, table {index}",
            _SECTION,
            column,
            number,
            sources,
            tier=number,
            advance=_through(len(sources), advance),
        )
        for index, (key, sources) in enumerate(tables.items(), 1)
    ]
