"""The one statement that writes to a match, and what follows its commit.

It compares each match's head with the one that the draft was decided on. Where they agree, the
entries, the due time, the seats and the result are written together; elsewhere nothing is. Two
drivers run it: `store` inside its caller's transaction, and `live.writer` in batches.
"""

from collections.abc import Sequence
from typing import Any

import msgspec

from tournaments.matches.referee.bot_turns import bot_asks
from tournaments.matches.referee.deadlines import next_due
from tournaments.matches.referee.draft import Draft
from tournaments.matches.referee.state import State

ADVANCE_TASK = "bots.advance_match"
SETTLE_TASK = "events.settle_results"
OUTAGE_LOOK_MS = 1_000

# Rows are locked in the order of their ids, so that two batches cannot deadlock.
APPEND_SQL = """
WITH locked AS MATERIALIZED (
    SELECT id FROM matches_match WHERE id = ANY(%(ids)s) ORDER BY id FOR NO KEY UPDATE
), won AS (
    UPDATE matches_match AS match
    SET head = draft.head, status = draft.status, revision = draft.revision, attempts = 0,
        due_at = to_timestamp(draft.due_at / 1000.0), is_deferred = false,
        ended_at = coalesce(match.ended_at, to_timestamp(draft.ended_at / 1000.0))
    FROM jsonb_to_recordset(%(drafts)s::jsonb) AS draft(
        match text, base int, head int, status text, revision int, due_at bigint,
        ended_at bigint, entries jsonb, result jsonb
    )
    JOIN locked ON locked.id = draft.match
    WHERE match.id = ANY(%(ids)s) AND match.id = draft.match AND match.head = draft.base
    RETURNING draft.*
), logged AS (
    INSERT INTO matches_logentry
        (match_id, seq, kind, seat, logged_at, match_ms, arrived_ms, lag_ms, body)
    SELECT won.match, seq, kind, seat, to_timestamp(logged_at / 1000.0),
           match_ms, arrived_ms, lag_ms, body
    FROM won, jsonb_to_recordset(won.entries) AS entry(
        seq int, kind text, seat int, logged_at bigint,
        match_ms bigint, arrived_ms bigint, lag_ms int, body jsonb
    )
    RETURNING match_id, kind, seat, body
), seated AS (
    UPDATE matches_seat
    SET has_left = kind = 'left',
        player_id = CASE kind WHEN 'left' THEN player_id ELSE (body ->> 'player')::bigint END
    FROM logged
    WHERE kind IN ('joined', 'handed_over', 'vacated', 'reopened', 'left')
      AND matches_seat.match_id = ANY(%(ids)s)
      AND matches_seat.match_id = logged.match_id AND matches_seat.number = logged.seat
), decided AS (
    INSERT INTO matches_result (
        match_id, revision, source, places, scores, forfeits, leavers, decided_by_id, reason,
        tallies, created_at, due_at, attempts
    )
    SELECT won.match, won.revision, source, places, scores, forfeits, leavers, decided_by, reason,
           tallies, to_timestamp(won.ended_at / 1000.0), to_timestamp(won.ended_at / 1000.0), 0
    FROM won, jsonb_to_record(won.result) AS result(
        source text, places int[], scores int[], forfeits int[], leavers int[],
        decided_by bigint, reason text, tallies int[]
    )
    WHERE won.result IS NOT NULL
)
SELECT match FROM won
"""


def group(match_id: str) -> str:
    return f"match.{match_id}"


def entries_message(draft: Draft) -> dict[str, Any]:
    """The entries go as JSON, so that other processes get exactly what the log holds."""
    return {"type": "match.entries", "entries": msgspec.json.encode(draft.entries)}


def relay_message(text: str) -> dict[str, Any]:
    """Has the other processes send an unnumbered message to every viewer."""
    return {"type": "match.relay", "text": text}


def tick_at(state: State, now_at: int) -> int | None:
    """When time next matters to a match."""
    if state.in_outage and not state.ending:
        return now_at + OUTAGE_LOOK_MS
    due = next_due(state)
    return due.at if due else None


def parameters(drafts: Sequence[tuple[str, Draft]]) -> dict[str, Any]:
    """For `APPEND_SQL`, which returns each match whose draft was appended."""
    rows = [_row(match_id, draft) for match_id, draft in drafts]
    return {"ids": [row["match"] for row in rows], "drafts": msgspec.json.encode(rows).decode()}


def tasks_after(match_id: str, draft: Draft) -> list[tuple[Any, ...]]:
    """The nudges that a commit calls for, each as a task's name and its arguments."""
    if draft.state.revision > draft.base.revision:
        return [(SETTLE_TASK,)]
    return [(ADVANCE_TASK, match_id, draft.state.seq)] if bot_asks(draft.state) else []


def _row(match_id: str, draft: Draft) -> dict[str, Any]:
    state = draft.state
    return {
        "match": match_id,
        "base": draft.base.seq,
        "head": state.seq,
        "status": state.status,
        "revision": state.revision,
        # Only a worker asks the bots, so their turn is due at once; it then says when they move.
        "due_at": draft.now_at if bot_asks(state) else tick_at(state, draft.now_at),
        "ended_at": draft.now_at if state.ending else None,
        "entries": draft.entries,
        "result": state.outcome if state.revision > draft.base.revision else None,
    }
