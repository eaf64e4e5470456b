"""Swiss pairing at tables of two, as a weighted matching.

In order of importance: no second bye before all have had one; the fewest rematches; the bye to the
lowest score; the least total score gap, spread most evenly; seat balance; top half against bottom.
"""

from collections.abc import Sequence
from itertools import combinations
from math import gcd

from tournaments.formats.matching import Pair, cheapest, cheapest_with_future
from tournaments.formats.pool import STEPS_PER_POINT, Pool
from tournaments.formats.seating import fold

EXACT_UP_TO = 256
LOOK_AHEAD_UP_TO = 40

_WINDOW = 40
_OVERLAP = 12
_MAX_LEAN = 4


def pair(pool: Pool, rounds_left: int, exact_up_to: int = EXACT_UP_TO) -> list[tuple[int, ...]]:
    """Pairs, and a bye if the field is odd. `rounds_left` includes this one."""
    bye = []
    if len(pool.ranked) % 2:
        bye.append(min(reversed(pool.ranked), key=lambda side: pool.short_turns[side]))
    order = fold([side for side in pool.ranked if side not in bye], pool.scores, 2)
    if len(pool.ranked) > exact_up_to:
        return _pair_in_windows(pool, order) + ([tuple(bye)] if bye else [])
    if len(pool.ranked) > LOOK_AHEAD_UP_TO:
        return _pair_exactly(pool, order + bye)
    return _pair_with_future(pool, order + bye, rounds_left) or _pair_exactly(pool, order + bye)


def _pair_exactly(pool: Pool, order: Sequence[int]) -> list[tuple[int, ...]]:
    pairs = cheapest(len(order) + len(order) % 2, _costs(pool, order))
    assert pairs is not None, "Rematches are allowed, so everyone can be paired."
    return _sides(order, pairs)


def _pair_with_future(pool: Pool, order: Sequence[int], rounds: int) -> list[tuple[int, ...]]:
    """Empty if a rematch cannot be avoided."""
    # Numbered by id, the graph of who may still meet is the same one whatever the results.
    by_id = sorted(order)
    vertex = [by_id.index(side) for side in order] + [len(order)]
    fresh = {
        (min(vertex[a], vertex[b]), max(vertex[a], vertex[b])): cost
        for (a, b), cost in _costs(pool, order).items()
        if b == len(order) or order[b] not in pool.met[order[a]]
    }
    return _sides(by_id, cheapest_with_future(len(order) + len(order) % 2, fresh, rounds) or [])


def _pair_in_windows(pool: Pool, order: list[int]) -> list[tuple[int, ...]]:
    """Matches down the standings in linear time, carrying each window's tail into the next."""
    tables: list[tuple[int, ...]] = []
    carried: list[int] = []
    taken = 0
    while len(order) - taken > _WINDOW:
        fresh = max(_WINDOW - len(carried), _OVERLAP)
        window = carried + order[taken : taken + fresh]
        taken += fresh
        tail = set(window[-_OVERLAP:])
        unsettled: set[int] = set()
        for a, b in _pair_exactly(pool, window):
            if b in pool.met[a] or (a in tail and b in tail):
                unsettled |= {a, b}
            else:
                tables.append((a, b))
        carried = [side for side in window if side in unsettled]
    window = carried + order[taken:]
    while True:
        last = _pair_exactly(pool, window)
        if not tables or not any(b in pool.met[a] for a, b in last):
            return tables + last
        reopened = len(window) // 2
        window = [side for table in tables[-reopened:] for side in table] + window
        del tables[-reopened:]


def _costs(pool: Pool, order: Sequence[int]) -> dict[Pair, int]:
    """By position in `order`. In an odd field the position after the last stands for the bye."""
    size = len(order)
    # Half points keep the weights within the 128 bits that rustworkx has for them.
    halves = [pool.scores[side] * 2 // STEPS_PER_POINT for side in order]
    lowest = min(halves)
    step = gcd(*(score - lowest for score in halves)) or 1
    scores = [(score - lowest) // step for score in halves]
    counts = [pool.seats.counts[side] for side in order]
    leans = [max(-_MAX_LEAN, min(_MAX_LEAN, seats[0] - seats[1])) for seats in counts]

    # One unit of each concern outweighs all that the lesser ones can add up to.
    tables, widest = size // 2 + 1, max(scores) + 1
    seat_unit = size * tables
    spread_unit = seat_unit * (2 * _MAX_LEAN + 1) * tables
    gap_unit = spread_unit * widest**2 * tables
    bye_unit = gap_unit * widest * tables
    rematch_unit = bye_unit * widest

    gap_costs = [gap * gap_unit + gap * gap * spread_unit for gap in range(widest)]
    met = [pool.met[side] for side in order]
    costs = {
        (a, b): met[a].get(order[b], 0) * rematch_unit
        + gap_costs[abs(scores[a] - scores[b])]
        + (2 * _MAX_LEAN - abs(leans[a] - leans[b])) * seat_unit
        + (0 if a ^ b == 1 else b - a)
        for a, b in combinations(range(size), 2)
    }
    if size % 2:
        fewest = min(pool.short_turns[side] for side in order)
        for index, side in enumerate(order):
            if pool.short_turns[side] == fewest:
                costs[index, size] = scores[index] * bye_unit + size - 1 - index
    return costs


def _sides(order: Sequence[int], pairs: Sequence[Pair]) -> list[tuple[int, ...]]:
    return [tuple(order[index] for index in pair if index < len(order)) for pair in pairs]
