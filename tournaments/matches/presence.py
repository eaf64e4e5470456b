"""Which seats and players are connected, to any web process."""

from collections.abc import Iterable, Sequence
from datetime import timedelta
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from tournaments.core import clock
from tournaments.matches.models import Connection, Heartbeat, Presence, Seat
from tournaments.matches.referee.commands import Tick
from tournaments.matches.referee.outages import GAP_MS

POLLING_NODE = "http"
POLL_LASTS = timedelta(seconds=15)
KEPT_FOR = timedelta(hours=2)

WRITE_SQL = """
INSERT INTO matches_presence (match_id, seat, node, until)
SELECT match_id, seat, %(node)s, until
FROM unnest(%(matches)s::text[], %(seats)s::int[], %(untils)s::timestamptz[])
    AS change(match_id, seat, until)
ON CONFLICT (match_id, seat, node) DO UPDATE SET until = excluded.until
"""
WRITE_PLAYERS_SQL = """
INSERT INTO matches_connection (player_id, node, until)
SELECT player_id, %(node)s, until
FROM unnest(%(players)s::bigint[], %(untils)s::timestamptz[]) AS change(player_id, until)
ON CONFLICT (player_id, node) DO UPDATE SET until = excluded.until
"""
# Until when it counts as connected, and when it was last heard. Both are for rows that have
# `node` and `until`, joined to their heartbeats.
TIMES_SQL = """
(extract(epoch FROM max(coalesce(until, beat_at + %(gap)s::interval))) * 1000)::bigint,
(extract(epoch FROM max(
    CASE node WHEN %(polling)s THEN until - %(poll)s::interval ELSE coalesce(until, beat_at) END
)) * 1000)::bigint
"""
TIMES_PARAMETERS: dict[str, Any] = {
    "gap": timedelta(milliseconds=GAP_MS),
    "polling": POLLING_NODE,
    "poll": POLL_LASTS,
}
READ_SQL = f"""
SELECT match_id, seat, {TIMES_SQL}, bool_and(node = %(polling)s)
FROM matches_presence LEFT JOIN matches_heartbeat USING (node)
WHERE match_id = ANY(%(matches)s)
GROUP BY match_id, seat
"""


def read_parameters(match_ids: Iterable[str]) -> dict[str, Any]:
    return {"matches": list(match_ids), **TIMES_PARAMETERS}


def tick_from(rows: Sequence[Sequence[Any]], now_at: int) -> Tick:
    """From one match's rows of `READ_SQL`."""
    until = {seat: until_at or 0 for _, seat, until_at, *_ in rows}
    connected = frozenset(seat for seat, until_at in until.items() if until_at > now_at)
    return Tick(
        connected=connected,
        heard_at={seat: at or 0 for _, seat, _, at, _ in rows if seat not in connected},
        polling=frozenset(seat for _, seat, _, _, only_polls in rows if only_polls),
        seen_at=min(now_at, max(until.values(), default=0)),
    )


def offline_seats() -> QuerySet[Seat]:
    """Of people and programs who have not left, in any match. Narrow it to some that are on."""
    now = clock.now()
    beating = Heartbeat.objects.filter(beat_at__gt=now - TIMES_PARAMETERS["gap"]).values("node")
    heard = Presence.objects.filter(Q(until__gt=now) | Q(until=None, node__in=beating))
    is_heard = Exists(heard.filter(match=OuterRef("match"), seat=OuterRef("number")))
    return Seat.objects.filter(~is_heard, has_left=False, player__bot_level="")


def note_request(match_id: str, seat: int) -> None:
    """A program that polls counts as connected for a while after each request."""
    Presence.objects.bulk_create(
        [Presence(match_id=match_id, seat=seat, node=POLLING_NODE, until=clock.now() + POLL_LASTS)],
        update_conflicts=True,
        unique_fields=["match", "seat", "node"],
        update_fields=["until"],
    )


def forget_old_connections() -> None:
    """The newest heartbeat stays however old it is, since it marks the start of an outage."""
    long_ago = clock.now() - KEPT_FOR
    newest = Heartbeat.objects.order_by("-beat_at").values("node")[:1]
    dead = Heartbeat.objects.filter(beat_at__lt=long_ago).exclude(node__in=newest)
    is_old = Q(until__lt=long_ago) | Q(node__in=dead.values("node"))
    Presence.objects.filter(is_old).delete()
    Connection.objects.filter(is_old).delete()
    dead.delete()
