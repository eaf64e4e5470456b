"""Seat orders for a whole schedule at once."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from tournaments.formats.designs import Round
from tournaments.formats.seating import cut_into

Run = tuple[int, int, int]
"""A player, a table size, and which run of that many such tables this is."""


def balance_seats(rounds: Sequence[Round]) -> tuple[Round, ...]:
    """Seats every table so that everyone's counts of the seats at one size differ by at most 1.

    Each player's tables are cut into runs of one table's length, and within a run no seat comes
    twice. That is an edge colouring of a bipartite graph, which König's theorem says exists.
    """
    tables = [table for tables in rounds for table in tables]
    turns: Counter[tuple[int, int]] = Counter()
    seated: list[dict[int, Run]] = [{} for _ in tables]
    taken: dict[Run, dict[int, int]] = defaultdict(dict)
    for index, table in enumerate(tables):
        size = len(table)
        for player in table:
            run = (player, size, turns[player, size] // size)
            turns[player, size] += 1
            choices = [(index + step) % size for step in range(size)]
            free = [seat for seat in choices if seat not in seated[index]]
            seat = next((seat for seat in free if seat not in taken[run]), free[0])
            if seat in taken[run]:
                spare = next(seat for seat in choices if seat not in taken[run])
                _exchange(run, seat, spare, seated, taken)
            seated[index][seat], taken[run][seat] = run, index
    ordered = [tuple(run[0] for _, run in sorted(seats.items())) for seats in seated]
    return tuple(cut_into(ordered, map(len, rounds)))


def _exchange(
    run: Run, seat: int, spare: int, seated: list[dict[int, Run]], taken: dict[Run, dict[int, int]]
) -> None:
    """Frees `seat` in a run by swapping it with `spare` along the path on which they alternate."""
    path: list[tuple[Run, int, int]] = []
    while seat in taken[run]:
        table = taken[run][seat]
        path.append((run, table, seat))
        if spare not in seated[table]:
            break
        run = seated[table][spare]
        path.append((run, table, spare))
    for run, table, old in path:
        del taken[run][old], seated[table][old]
    for run, table, old in path:
        new = spare if old == seat else seat
        taken[run][new], seated[table][new] = table, run
