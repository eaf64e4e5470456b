"""Least-cost perfect matchings, and choosing one that leaves later rounds possible."""

import heapq
from collections.abc import Iterator, Mapping
from itertools import count, islice
from random import Random

import rustworkx

Pair = tuple[int, int]
"""Two vertices, the lower first. The vertices of a graph are 0 to its size - 1."""

_CHAIN_ATTEMPTS = 24
_RUNNERS_UP = 12


def cheapest(size: int, costs: Mapping[Pair, int]) -> list[Pair] | None:
    """The cheapest way to pair every vertex along the given edges, if there is one."""
    ceiling = max(costs.values(), default=0) + 1
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(size))
    graph.add_edges_from([(a, b, ceiling - cost) for (a, b), cost in costs.items()])
    found = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    if len(found) * 2 < size:
        return None
    return sorted((min(pair), max(pair)) for pair in found)


def cheapest_with_future(size: int, costs: Mapping[Pair, int], rounds: int) -> list[Pair] | None:
    """A cheap matching after which the rest of `rounds` can be paired without reusing an edge.

    Deciding that exactly is NP-hard, so this looks for a witness. The search is repeatable, so a
    witness found for next round is found again then, and can be played if nothing better is safe.
    """
    degrees = [0] * size
    for a, b in costs:
        degrees[a] += 1
        degrees[b] += 1
    # By Dirac's theorem, a graph in which everyone can still meet half the field has a matching.
    if rounds == 1 or min(degrees) - (rounds - 1) >= size // 2:
        return cheapest(size, costs)
    witness = _longest_chain(size, set(costs), min(rounds, min(degrees)))
    if not witness:
        return None
    later = len(witness) - 1
    for pairs in islice(_in_order_of_cost(size, costs), _RUNNERS_UP):
        if len(_longest_chain(size, set(costs) - set(pairs), later)) == later:
            return pairs
    return min(witness, key=lambda pairs: sum(costs[pair] for pair in pairs))


def _longest_chain(size: int, edges: set[Pair], wanted: int) -> list[list[Pair]]:
    """Up to `wanted` matchings that share no edge."""
    lots = Random(0)
    longest: list[list[Pair]] = []
    for _ in range(_CHAIN_ATTEMPTS):
        left = {edge: int(lots.random() * 1000) for edge in sorted(edges)}
        chain: list[list[Pair]] = []
        while len(chain) < wanted and (pairs := cheapest(size, left)):
            chain.append(pairs)
            for pair in pairs:
                del left[pair]
        longest = max(longest, chain, key=len)
        if len(longest) in (0, wanted):
            break
    return longest


def _in_order_of_cost(size: int, costs: Mapping[Pair, int]) -> Iterator[list[Pair]]:
    """Every perfect matching, the cheapest first, by Murty's partition."""
    queue: list[tuple[int, int, list[Pair], dict[Pair, int]]] = []
    arrivals = count()

    def offer(allowed: dict[Pair, int]) -> None:
        if pairs := cheapest(size, allowed):
            heapq.heappush(queue, (sum(costs[p] for p in pairs), next(arrivals), pairs, allowed))

    offer(dict(costs))
    while queue:
        _, _, pairs, allowed = heapq.heappop(queue)
        yield pairs
        for pair in pairs:
            offer({edge: cost for edge, cost in allowed.items() if edge != pair})
            allowed = {
                edge: cost
                for edge, cost in allowed.items()
                if edge == pair or not (edge[0] in pair or edge[1] in pair)
            }
