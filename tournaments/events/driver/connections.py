"""Who of an event's people is connected, and whether most of them have dropped together.

Bot accounts count with their owner as one person, so that nobody is a crowd alone.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db import connection

from tournaments.core import clock
from tournaments.formats.facts import GONE
from tournaments.matches import presence

# A program that polls is heard only at its table, so it counts only while that match is on. It may
# poll as seldom as it likes, so its silence counts only once its table has paused.
_PEOPLE_SQL = f"""
WITH entered AS (
    SELECT member.event_id, member.player_id, coalesce(player.owner_id, player.id) AS person
    FROM events_entryplayer AS member
    JOIN events_entry AS entry ON entry.id = member.entry_id
    JOIN players_player AS player ON player.id = member.player_id
    WHERE member.event_id = ANY(%(events)s) AND entry.status <> ALL(%(gone)s)
), heard AS (
    SELECT player_id, node, until FROM matches_connection
    UNION ALL
    SELECT seat.player_id, node, CASE match.status WHEN 'paused' THEN until ELSE %(polled)s END
    FROM matches_match AS match
    JOIN matches_seat AS seat ON seat.match_id = match.id
    JOIN matches_presence AS poll ON poll.match_id = match.id AND poll.seat = seat.number
    WHERE match.ended_at IS NULL AND node = %(polling)s AND NOT EXISTS (
        SELECT FROM matches_presence AS socket
        WHERE (socket.match_id, socket.seat) = (poll.match_id, poll.seat)
          AND socket.node <> %(polling)s
    )
)
SELECT event_id, person, {presence.TIMES_SQL}
FROM entered JOIN heard USING (player_id) LEFT JOIN matches_heartbeat USING (node)
GROUP BY event_id, person
"""

People = Mapping[int, int | None]
"""When each was last heard, or None while they are connected. Who never came is left out."""


class Drop(NamedTuple):
    people: list[int]
    at: int
    stayed: int
    """How many others have been connected since."""


@dataclass(frozen=True, slots=True)
class Watch:
    """Real times, in milliseconds."""

    since_at: int
    until_at: int
    """Someone who was heard later than this may only be between two pages."""
    together_ms: int


def read_people(event_ids: Collection[str]) -> dict[str, People]:
    gone = [status.value for status in GONE]
    polled = clock.now() + presence.POLL_LASTS
    asked: dict[str, Any] = {"events": list(event_ids), "gone": gone, "polled": polled}
    with connection.cursor() as cursor:
        cursor.execute(_PEOPLE_SQL, asked | presence.TIMES_PARAMETERS)
        rows, now_at = cursor.fetchall(), clock.now_ms()
    found: dict[str, dict[int, int | None]] = defaultdict(dict)
    for event_id, person, until_at, heard_at in rows:
        found[event_id][person] = None if (until_at or 0) > now_at else heard_at or 0
    return dict(found)


def find_drops(people: People, watch: Watch) -> Iterator[Drop]:
    """Each time that two or more dropped together, and were most of those who were connected."""
    lost = sorted((at, one) for one, at in people.items() if at and at >= watch.since_at)
    times = [at for at, _ in lost]
    connected = sum(at is None for at in people.values())
    certain = bisect_right(times, watch.until_at)
    for first, first_at in enumerate(times[:certain]):
        end = bisect_right(times, first_at + watch.together_ms)
        dropped, everyone = min(end, certain) - first, connected + len(lost) - first
        if dropped > 1 and 2 * dropped > everyone:
            group = [one for _, one in lost[first:end]]
            yield Drop(group, times[min(end, certain) - 1], everyone - len(group))
