"""One process's copy of a match: its state as of some entry, and the ids acknowledged so far."""

from collections.abc import Iterable, Sequence
from typing import Any

import msgspec

from games.chance import Chance
from games.refusal import Refusal
from games.registry import get_game
from tournaments.matches.referee.apply import apply
from tournaments.matches.referee.commands import Act
from tournaments.matches.referee.entries import Entry
from tournaments.matches.referee.messages import Nameplate
from tournaments.matches.referee.state import Kind, State, Terms

Steps = Sequence[tuple[Entry, State]]

TERMS_SQL = """
SELECT game, rules_version, seat_count, options::text, seed, kind,
       (extract(epoch FROM created_at) * 1000)::bigint, clock_rate, no_show_ms
FROM matches_match WHERE id = %(match)s
"""
ENTRIES_SQL = """
SELECT coalesce(json_agg(entry ORDER BY seq), '[]')::text FROM (
    SELECT seq, kind, seat, (extract(epoch FROM logged_at) * 1000)::bigint AS logged_at,
           match_ms, arrived_ms, lag_ms, body
    FROM matches_logentry WHERE match_id = %(match)s AND seq > %(after)s
) AS entry
"""
RENAMED_GROUP = "renamed"
"""Is told of a player whose name must not wait for their table to close."""
NAMES_SQL = """
SELECT player.id, coalesce(nullif(seat.alias, ''), player.name),
       user_id IS NULL AND bot_level = '' AND owner_id IS NULL AND deleted_at IS NULL
FROM players_player AS player
LEFT JOIN matches_seat AS seat
    ON seat.match_id = %(match)s AND seat.player_id = player.id AND deleted_at IS NULL
WHERE player.id = ANY(%(ids)s)
"""
decode_entries = msgspec.json.Decoder(list[Entry]).decode


def decode_terms(row: Sequence[Any]) -> Terms:
    game, version, seats, options, seed, kind, opened_at, clock_rate, no_show_ms = row
    return Terms(
        game=get_game(game, version),
        seats=seats,
        options=msgspec.json.decode(options),
        chance=Chance(seed),
        kind=Kind(kind),
        opened_at=opened_at,
        clock_rate=clock_rate,
        no_show_ms=no_show_ms,
    )


def decode_names(rows: Iterable[Sequence[Any]]) -> dict[int, Nameplate]:
    return {player_id: Nameplate(name, is_guest) for player_id, name, is_guest in rows}


class Journal:
    """Holds only what has been committed, so it can be stale but never wrong."""

    def __init__(self, match_id: str, terms: Terms) -> None:
        self.match_id = match_id
        self.state = State.blank(terms)
        self._acknowledged: dict[tuple[int | None, str], Entry] = {}

    def follow(self, entries: Iterable[Entry]) -> Steps:
        """The steps for those of the entries that come next, for `adopt`."""
        steps, state = [], self.state
        for entry in entries:
            if entry.seq == state.seq + 1:
                state = apply(state, entry)
                steps.append((entry, state))
        return steps

    def adopt(self, steps: Steps) -> None:
        for entry, state in steps:
            if entry.seat and "id" in entry.body:
                self._acknowledged[self.state.seat(entry.seat).player, entry.body["id"]] = entry
            self.state = state

    def seq_of(self, command: Act) -> int | None:
        """Where this very command was logged, if it was."""
        entry = self._acknowledged.get((command.player, command.id))
        if entry is None:
            return None
        if (entry.body["turn"], entry.body["action"]) != (command.turn, command.action):
            raise Refusal("id_reused", "That id belongs to another move. Send each with a new id.")
        return entry.seq
