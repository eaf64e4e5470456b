"""Holds what the players saw against what is stored."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from benchmarks.comparison import percentile
from benchmarks.event.entrant import Notes
from benchmarks.faults import clocks, invariants
from benchmarks.faults.audit import audit_ratings, require_none
from benchmarks.faults.stored import Log, Stored
from benchmarks.suite import Spoiled
from tournaments.matches.referee.deadlines import next_due
from tournaments.matches.referee.entries import EntryKind

_ROUNDS_SQL = """
SELECT match_id, round_id FROM events_tablematch JOIN events_table ON events_table.id = table_id
"""


def report(stored: Stored, notes: Notes) -> dict[str, Any]:
    require_none(notes.complaints)
    if notes.unanswered:
        raise Spoiled(f"{notes.unanswered} moves were never answered.")
    matches = stored.matches()
    audit_ratings(matches)
    round_of = dict(stored.fetch(_ROUNDS_SQL))
    deadline_ms: list[float] = []
    bot_ms: list[float] = []
    called_at, started_at, ended_at = (defaultdict[int, list[float]](list) for _ in range(3))
    for match in matches:
        log, number = stored.log_of(match.id), round_of[match.id]
        require_none(invariants.moves_are_logged_once(log, notes.acks[match.id]))
        if log[-1][1].outcome and log[-1][1].outcome.forfeits:
            raise Spoiled(f"Somebody did not reach the match {match.id} in time.")
        ended_at[number].append(log[-1][0].logged_at)
        if match.people:
            deadline_ms += _lateness_ms(log, notes.seen_at[match.id])
            bot_ms += clocks.waits_for_bots_ms(log, since_at=0)
            called_at[number].append(notes.called_at[match.id])
            started_at[number].append(next(one.logged_at for one, then in log if then.has_started))
    return {
        "matches": len(matches),
        "moves": len(notes.move_ms),
        "overtaken": notes.overtaken,
        "move_ms": _percentiles(notes.move_ms),
        "deadline_ms": _percentiles(deadline_ms),
        "bot_ms": _percentiles(bot_ms),
        "gaps": [
            {
                "first_call_s": round((min(called_at[then]) - max(ended_at[first])) / 1000, 1),
                "all_playing_s": round((max(started_at[then]) - max(ended_at[first])) / 1000, 1),
            }
            for first, then in pairwise(sorted(ended_at))
        ],
    }


def _lateness_ms(log: Log, seen_at: dict[int, float]) -> Iterator[float]:
    for (_, before), (entry, _) in pairwise(log):
        if entry.kind is EntryKind.TIMED_OUT and (due := next_due(before)):
            yield min(at for seq, at in seen_at.items() if seq >= entry.seq) - due.at


def _percentiles(samples: Sequence[float]) -> dict[str, float]:
    return {
        "count": len(samples),
        **{f"p{percent}": round(percentile(samples, percent), 1) for percent in (50, 90, 99)},
        "most": round(max(samples), 1),
    }
