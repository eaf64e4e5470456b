"""Splitting a field into tables of given sizes at least cost. That is NP-hard, so this searches."""

from collections.abc import Sequence
from random import Random

import numpy as np
from numpy.typing import NDArray

Costs = NDArray[np.int64]

_BARRED = np.iinfo(np.int64).max


def improve(
    tables: Sequence[Sequence[int]], together: Costs, short: Costs, patience: int
) -> list[list[int]]:
    """The cheapest tables that a tabu search over swaps finds, starting from the given ones.

    Players are 0 to n - 1. `together[a, b]` is the cost of a shared table, symmetric and 0 on the
    diagonal; `short[a]` is the cost of a seat at a table smaller than the largest. The search stops
    after `patience` swaps without a new best, and always gives the same answer.
    """
    size = len(together)
    home = np.empty(size, dtype=np.intp)
    load = np.empty((len(tables), size), dtype=np.int64)
    largest = max(map(len, tables))
    for index, table in enumerate(tables):
        home[list(table)] = index
        load[index] = together[list(table)].sum(axis=0) + short * (len(table) < largest)

    lots = Random(0)
    everyone, doubled = np.arange(size), 2 * together
    free_from = np.zeros((len(tables), size), dtype=np.int64)
    best_home, above_best, turn, best_turn = home.copy(), 0, 0, 0
    while turn - best_turn < patience and len(tables) > 1:
        turn += 1
        # moving[b, a] is what a's own costs change by on taking b's seat.
        moving = load[home] - load[home, everyone]
        change = moving + moving.T - doubled
        returning = free_from[home] > turn
        change[(returning | returning.T) & (change >= -above_best)] = _BARRED
        change[home[:, None] == home] = _BARRED
        a, b = divmod(int(change.argmin()), size)
        if change[a, b] == _BARRED:
            continue
        above_best += int(change[a, b])
        for player in (a, b):
            free_from[home[player], player] = turn + 3 + int(lots.random() * 8)
        difference = together[b] - together[a]
        load[home[a]] += difference
        load[home[b]] -= difference
        home[a], home[b] = home[b], home[a]
        if above_best < 0:
            best_home, above_best, best_turn = home.copy(), 0, turn
    return [np.flatnonzero(best_home == index).tolist() for index in range(len(tables))]
