"""Who plays whom. Pure: it is given who waits, with their ratings and how long they have waited."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

FIRST_REACH = 50
REACH_PER_S = 5
ANYONE_AFTER_S = 90


@dataclass(frozen=True, slots=True)
class Party:
    """One player, or a whole team that came together."""

    players: tuple[int, ...]
    rating: float
    """A team's is its players' mean."""
    waited_s: float


@dataclass(frozen=True, slots=True)
class WaitingLine:
    """Those who wait in one queue. A player may be in several lines."""

    queue: str
    sides: int
    side_size: int
    parties: Sequence[Party]

    @property
    def seats(self) -> int:
        return self.sides * self.side_size


@dataclass(frozen=True, slots=True)
class MatchedTable:
    queue: str
    sides: tuple[tuple[int, ...], ...]


def reach(waited_s: float) -> float:
    """How far from a party's rating the others at its table may be."""
    return math.inf if waited_s >= ANYONE_AFTER_S else FIRST_REACH + REACH_PER_S * waited_s


def find_tables(lines: Sequence[WaitingLine]) -> list[MatchedTable]:
    """The longest wait chooses first, and tries its largest table first, which is the rarest."""
    turns = [(party, line) for line in lines for party in line.parties]
    turns.sort(key=lambda turn: (-turn[0].waited_s, -turn[1].seats))
    taken: set[int] = set()
    tables = []
    for party, line in turns:
        if taken.isdisjoint(party.players) and (others := _company(party, line, taken)):
            tables.append(MatchedTable(line.queue, _sides([party, *others], line)))
            taken.update(player for one in (party, *others) for player in one.players)
    return tables


def _company(party: Party, line: WaitingLine, taken: set[int]) -> list[Party]:
    """The nearest in rating who fill the table exactly, or nobody."""

    def gap(other: Party) -> float:
        return abs(other.rating - party.rating)

    furthest = reach(party.waited_s)
    near = [
        other
        for other in line.parties
        if other is not party and gap(other) <= furthest and taken.isdisjoint(other.players)
    ]
    near.sort(key=lambda other: (gap(other), -other.waited_s))
    fillings = _fillings(near, line.seats - len(party.players), line.side_size)
    return min(fillings, key=lambda others: max(map(gap, others)), default=[])


def _fillings(near: Sequence[Party], seats: int, side_size: int) -> Iterator[list[Party]]:
    """For each number of whole teams, the first of them and enough of the first lone players."""
    teams = [party for party in near if len(party.players) > 1]
    alone = [party for party in near if len(party.players) == 1]
    for count in range(min(len(teams), seats // side_size) + 1):
        if (rest := seats - count * side_size) <= len(alone):
            yield teams[:count] + alone[:rest]


def _sides(parties: Sequence[Party], line: WaitingLine) -> tuple[tuple[int, ...], ...]:
    """Lone players are dealt there and back by rating, so the best partners the worst."""
    teams = [party.players for party in parties if len(party.players) > 1]
    alone = sorted((one for one in parties if len(one.players) == 1), key=lambda one: -one.rating)
    dealt: list[tuple[int, ...]] = [()] * (line.sides - len(teams))
    for index, party in enumerate(alone):
        lap, step = divmod(index, len(dealt))
        dealt[-1 - step if lap % 2 else step] += party.players
    return (*teams, *dealt)
