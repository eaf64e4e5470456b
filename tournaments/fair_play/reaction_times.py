"""How long each decision of a finished match took. The marks are hints, and prove nothing."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean, median, pstdev

from games.contract import Action, Silence
from tournaments.matches.referee.apply import replay
from tournaments.matches.referee.entries import EntryKind
from tournaments.matches.store import read_entries, read_terms

FAST_MS = 250
"""About what it takes a person to see a signal and press, with nothing to choose."""
REGULAR_SPREAD = 0.15
"""The standard deviation as a share of the mean."""
FEWEST_TO_JUDGE = 6


@dataclass(frozen=True, slots=True)
class Reaction:
    seq: int
    seat: int
    action: Action
    reaction_ms: int
    """In real time, from the question to the answer's arrival, less `lag_ms`."""
    lag_ms: int
    is_forced: bool

    @property
    def is_fast(self) -> bool:
        return self.reaction_ms < FAST_MS and not self.is_forced


@dataclass(frozen=True, slots=True)
class Summary:
    """Of one seat's real choices."""

    count: int
    fastest_ms: int
    median_ms: int
    spread: float

    @property
    def is_fast(self) -> bool:
        return self.count >= FEWEST_TO_JUDGE and self.median_ms < FAST_MS

    @property
    def is_regular(self) -> bool:
        return self.count >= FEWEST_TO_JUDGE and self.spread < REGULAR_SPREAD


def read_reactions(match_id: str) -> list[Reaction]:
    """The moves that people sent, in order. Those of bots and stand-ins are left out."""
    terms, entries = read_terms(match_id), read_entries(match_id)
    reactions = []
    for (before, _), entry in zip(pairwise(replay(terms, entries)), entries[1:], strict=True):
        ask = before.ask_of(entry.seat)
        if ask and entry.kind == EntryKind.ACTED and "id" in entry.body:
            taken_ms = entry.arrived_ms - before.started_ms - ask.since_ms
            reactions.append(
                Reaction(
                    entry.seq,
                    ask.seat,
                    entry.body["action"],
                    reaction_ms=round(max(0, taken_ms - entry.lag_ms) / terms.clock_rate),
                    lag_ms=round(entry.lag_ms / terms.clock_rate),
                    is_forced=ask.silence is Silence.FORCED,
                )
            )
    return reactions


def summarize(reactions: Sequence[Reaction], seat: int) -> Summary | None:
    times_ms = [one.reaction_ms for one in reactions if one.seat == seat and not one.is_forced]
    if not times_ms:
        return None
    spread = pstdev(times_ms) / max(1, fmean(times_ms))
    return Summary(len(times_ms), min(times_ms), round(median(times_ms)), spread)
