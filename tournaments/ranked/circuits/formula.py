"""From the places in events to a circuit's table."""

import dataclasses
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import log2
from statistics import fmean

FOR_PLAYING = 10
FOR_DOUBLING = 30


@dataclass(frozen=True, slots=True)
class Finisher:
    """An entry that counts, with its rank in the whole event and the ids of its people."""

    rank: int
    people: Sequence[int]
    shares: Mapping[int, float] = dataclasses.field(default_factory=dict)
    """Each one's part of the entry's matches, where it is not the whole."""


@dataclass(frozen=True, slots=True)
class Score:
    event_id: str
    place: int
    last_place: int
    """The last of those that a tie covers."""
    field: int
    points: int
    share: float = 1
    """Of the place's points, for someone who played only some of the entry's matches."""


@dataclass(frozen=True, slots=True)
class Row:
    rank: int
    player_id: int
    total: int
    counted: Sequence[Score]
    dropped: Sequence[Score]


def points_for(place: int, last_place: int, field: int) -> int:
    """Those who tie share the points of the places that they cover."""
    doublings = fmean(log2(field / one) for one in range(place, last_place + 1))
    return round(FOR_PLAYING + FOR_DOUBLING * doublings)


def add_up(events: Mapping[str, Sequence[Finisher]], best: int | None) -> list[Row]:
    """`events` are by id, in the order of play. Equal totals share a rank."""
    scores = defaultdict(list)
    for event_id, finishers in events.items():
        for player, score in _scores(event_id, finishers):
            scores[player].append(score)
    for theirs in scores.values():
        theirs.sort(key=lambda score: -score.points)
    totals = {one: sum(score.points for score in scores[one][:best]) for one in scores}
    rows: list[Row] = []
    for place, player in enumerate(sorted(totals, key=lambda one: (-totals[one], one)), start=1):
        rank = rows[-1].rank if rows and rows[-1].total == totals[player] else place
        counted = scores[player][:best]
        rows.append(Row(rank, player, totals[player], counted, scores[player][len(counted) :]))
    return rows


def _scores(event_id: str, finishers: Sequence[Finisher]) -> Iterable[tuple[int, Score]]:
    """Places are numbered afresh, as if only these had taken part."""
    ranks, field = sorted(one.rank for one in finishers), len(finishers)
    by_rank = {}
    for rank in set(ranks):
        place, last = bisect_left(ranks, rank) + 1, bisect_right(ranks, rank)
        by_rank[rank] = Score(event_id, place, last, field, points_for(place, last, field))
    scores: dict[int, Score] = {}
    for one in finishers:
        whole = by_rank[one.rank]
        for player in one.people:
            share = one.shares.get(player, 1)
            own = replace(whole, points=round(whole.points * share), share=share)
            # Someone who played for two entries has the better of them.
            if player not in scores or scores[player].points < own.points:
                scores[player] = own
    return scores.items()
