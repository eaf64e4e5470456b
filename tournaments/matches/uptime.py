"""The heartbeats of the web processes, and the outages between them."""

from collections.abc import Sequence
from typing import Any

import msgspec

from tournaments.matches.referee.outages import Uptime

# An outage makes every live match due, so a match is never many outages behind.
UPTIME_SQL = """
SELECT (SELECT (extract(epoch FROM max(beat_at)) * 1000)::bigint FROM matches_heartbeat),
       coalesce(json_agg(json_build_array(started_at, ended_at) ORDER BY ended_at), '[]')::text
FROM (
    SELECT (extract(epoch FROM started_at) * 1000)::bigint AS started_at,
           (extract(epoch FROM ended_at) * 1000)::bigint AS ended_at
    FROM matches_outage ORDER BY matches_outage.ended_at DESC LIMIT 20
) AS outage
"""

# Processes that recover together see the same gap, and the first one records it.
BEAT_SQL = """
WITH outage AS (
    INSERT INTO matches_outage (started_at, ended_at)
    SELECT max(beat_at), %(now)s FROM matches_heartbeat
    HAVING max(beat_at) < %(now)s - %(gap)s::interval
    ON CONFLICT DO NOTHING
    RETURNING id
), woken AS (
    UPDATE matches_match SET due_at = %(now)s, attempts = 0
    WHERE id IN (
        SELECT id FROM matches_match WHERE ended_at IS NULL AND EXISTS (SELECT FROM outage)
        FOR NO KEY UPDATE SKIP LOCKED
    )
)
INSERT INTO matches_heartbeat (node, beat_at) VALUES (%(node)s, %(now)s)
ON CONFLICT (node) DO UPDATE SET beat_at = excluded.beat_at
"""

_decode_outages = msgspec.json.Decoder(tuple[tuple[int, int], ...]).decode


def decode_uptime(row: Sequence[Any]) -> Uptime:
    return Uptime(row[0], _decode_outages(row[1]))
