"""What PostgreSQL holds about the event, read without Django and past every cache."""

from collections.abc import Mapping
from typing import Any, LiteralString, NamedTuple

import psycopg

from tournaments.matches.journal import ENTRIES_SQL, TERMS_SQL, decode_entries, decode_terms
from tournaments.matches.referee.apply import replay
from tournaments.matches.referee.entries import Entry
from tournaments.matches.referee.state import State

Log = list[tuple[Entry, State]]
"""Each entry with the state after it."""

_MATCHES_SQL = """
SELECT match.id, head, status, ended_at IS NOT NULL,
       ARRAY(
           SELECT number FROM matches_seat JOIN players_player ON players_player.id = player_id
           WHERE match_id = match.id AND bot_level = ''
       ),
       (SELECT max(seq) FROM matches_logentry WHERE match_id = match.id AND kind = 'acted'),
       (SELECT count(*) FROM ratings_posting WHERE match_id = match.id),
       (SELECT count(*) FROM ratings_ledgerrow WHERE match_id = match.id)
FROM matches_match AS match
WHERE match.id IN (
    SELECT match_id FROM events_tablematch
    JOIN events_table ON events_table.id = table_id
    JOIN events_round ON events_round.id = round_id
    JOIN events_stage ON events_stage.id = stage_id
    WHERE event_id = %(event)s
)
ORDER BY created_at, match.id
"""
_EVENT_SQL = """
SELECT status, (SELECT count(*) FROM events_entry WHERE event_id = event.id AND rank = 1)
FROM events_event AS event WHERE id = %(event)s
"""
_AWAITS_SQL = """
SELECT count(*) > 0
FROM events_pause AS pause JOIN notices_notice ON facts ->> 'event' = pause.event_id
WHERE event_id = %(event)s AND ended_at IS NULL AND dropped IS NOT NULL AND kind = 'event-cut-off'
"""
_OVERDUE_SQL = """
SELECT EXISTS (SELECT FROM matches_result WHERE due_at IS NOT NULL)
    OR EXISTS (SELECT FROM ratings_arrival) OR EXISTS (SELECT FROM ratings_recount)
"""


class StoredMatch(NamedTuple):
    id: str
    head: int
    status: str
    has_ended: bool
    people: list[int]
    """The seats that no house bot has."""
    last_move: int | None
    postings: int
    ledger_rows: int

    @property
    def is_between_people(self) -> bool:
        return len(self.people) > 1


class Stored:
    def __init__(self, database_url: str, event_id: str) -> None:
        self._url = database_url
        self.event_id = event_id
        self._event = {"event": event_id}
        self._connection: psycopg.Connection[Any] | None = None

    def matches(self) -> list[StoredMatch]:
        return [StoredMatch(*row) for row in self.fetch(_MATCHES_SQL, self._event)]

    def log_of(self, match_id: str) -> Log:
        (terms,) = self.fetch(TERMS_SQL, {"match": match_id})
        ((text,),) = self.fetch(ENTRIES_SQL, {"match": match_id, "after": 0})
        entries = decode_entries(text)
        return list(zip(entries, replay(decode_terms(terms), entries), strict=True))

    def event_status(self) -> str:
        return self.fetch(_EVENT_SQL, self._event)[0][0]

    def awaits_its_players(self) -> bool:
        """Whether the event has paused itself, and told its staff."""
        return self.fetch(_AWAITS_SQL, self._event)[0][0]

    def winners(self) -> int:
        return self.fetch(_EVENT_SQL, self._event)[0][1]

    def has_results_to_rate(self) -> bool:
        return self.fetch(_OVERDUE_SQL)[0][0]

    def fetch(self, sql: LiteralString, parameters: Mapping[str, Any] | None = None) -> list[Any]:
        self._connection = self._connection or psycopg.connect(self._url, autocommit=True)
        cursor = self._connection.execute(sql, parameters)
        return cursor.fetchall() if cursor.description else []

    def close(self) -> None:
        """The next query connects again."""
        if self._connection:
            self._connection.close()
            self._connection = None
