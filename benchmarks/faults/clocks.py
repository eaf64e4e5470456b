"""What the time in which the site was down did to a match's clocks, going by its log alone."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from benchmarks.faults.stored import Log
from tournaments.matches.referee import bot_turns
from tournaments.matches.referee.entries import Entry, EntryKind

_MOVES = (EntryKind.ACTED, EntryKind.TIMED_OUT, EntryKind.WOKE)


class Span(NamedTuple):
    """Of real time, in milliseconds since 1970."""

    since_at: float
    until_at: float


def sand_ms(log: Log, down: Span) -> float:
    """For how much of the span the sand ran, in real time."""
    return sum(_overlap_ms(running, down) for running in _running(log))


def time_outs(log: Log, downs: Sequence[Span]) -> Iterator[tuple[Entry, float]]:
    """Each of a person's, with the real time of that turn in which the site was down."""
    turn_begins = 0
    for index, (entry, state) in enumerate(log):
        if entry.kind is EntryKind.TIMED_OUT and state.seat(entry.seat or 0).is_person:
            yield entry, sum(sand_ms(log[turn_begins : index + 1], down) for down in downs)
        if entry.kind in _MOVES:
            turn_begins = index


def waits_for_bots_ms(log: Log, since_at: float) -> Iterator[float]:
    """How long the sand ran on, for each of the bots' moves, after the time that it had chosen."""
    history = bot_turns.history_of(state for _, state in log[:1])
    for (_, before), (entry, after) in pairwise(log):
        ask = before.ask_of(entry.seat)
        is_bots = entry.kind is EntryKind.ACTED and "id" not in entry.body
        if ask and is_bots and entry.logged_at >= since_at:
            planned_at = bot_turns.plan(before, ask, history).at
            yield entry.logged_at - max(planned_at, before.clock.anchor_at)
        history += bot_turns.history_of([after])


def _running(log: Log) -> Iterator[Span]:
    """A pause is dated back, so match time passes straight after an entry or not at all."""
    for (entry, state), (following, _) in pairwise(log):
        if state.has_started and not state.ending:
            real_ms = (following.match_ms - entry.match_ms) / state.terms.clock_rate
            yield Span(entry.logged_at, entry.logged_at + real_ms)


def _overlap_ms(one: Span, other: Span) -> float:
    return max(0, min(one.until_at, other.until_at) - max(one.since_at, other.since_at))
