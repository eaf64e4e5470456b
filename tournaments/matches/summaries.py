"""How many matches stand at once, for a page that asks every few seconds.

A process keeps each state that it has seen, so a summary reads and applies only the newer entries.
"""

import threading
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from tournaments.core import clock
from tournaments.core.sql import fetch
from tournaments.matches import presence
from tournaments.matches.journal import decode_entries
from tournaments.matches.models import Match
from tournaments.matches.referee.apply import apply
from tournaments.matches.referee.entries import EntryKind
from tournaments.matches.referee.state import State
from tournaments.matches.tables import terms_of

KEPT_SUMMARIES = 2000

NEWER_SQL = """
SELECT seen.match, (
    SELECT coalesce(json_agg(entry ORDER BY seq), '[]')::text FROM (
        SELECT seq, kind, seat, (extract(epoch FROM logged_at) * 1000)::bigint AS logged_at,
               match_ms, arrived_ms, lag_ms, body
        FROM matches_logentry WHERE match_id = seen.match AND seq > seen.head
    ) AS entry
)
FROM unnest(%(matches)s::text[], %(heads)s::int[]) AS seen(match, head)
"""


@dataclass(frozen=True, slots=True)
class MatchSummary:
    """It holds the match's secrets, so a page shows only what a spectator may know."""

    state: State
    moves: int = 0
    connected: frozenset[int] = frozenset()


_kept: dict[str, MatchSummary] = {}
_kept_lock = threading.Lock()


def summarize(matches: Sequence[Match]) -> dict[str, MatchSummary]:
    """Two queries for any number. Not for a transaction that has appended: it may roll back."""
    with _kept_lock:
        known = {match.pk: _kept.get(match.pk) or _blank(match) for match in matches}
    heads = [summary.state.seq for summary in known.values()]
    newer = fetch(NEWER_SQL, {"matches": list(known), "heads": heads})
    seats: dict[str, list[Any]] = defaultdict(list)
    for row in fetch(presence.READ_SQL, presence.read_parameters(known)):
        seats[row[0]].append(row)
    now_at = clock.now_ms()
    for match_id, entries in newer:
        connected = presence.tick_from(seats[match_id], now_at).connected
        known[match_id] = replace(_follow(known[match_id], entries), connected=connected)
    _keep(known)
    return known


def _blank(match: Match) -> MatchSummary:
    return MatchSummary(State.blank(terms_of(match)))


def _follow(summary: MatchSummary, entries: str) -> MatchSummary:
    state, moves = summary.state, summary.moves
    for entry in decode_entries(entries):
        state = apply(state, entry)
        moves += entry.kind is EntryKind.ACTED
    return MatchSummary(state, moves)


def _keep(summaries: dict[str, MatchSummary]) -> None:
    with _kept_lock:
        for match_id, summary in summaries.items():
            _kept.pop(match_id, None)
            _kept[match_id] = summary
        while len(_kept) > KEPT_SUMMARIES:
            del _kept[next(iter(_kept))]
