"""The names that people have today, for whatever is stored with their ids."""

from collections.abc import Iterable, Mapping
from typing import Any

from tournaments.core.async_database import AsyncDatabase
from tournaments.core.sql import fetch
from tournaments.messages import Person
from tournaments.players.guests import is_made_up

Names = Mapping[Person, str]
"""Without those whose player is gone."""

# SQL, so that the event loop can ask the same question without a thread. In an event, a name
# is that of the entry or, once that is gone, of being left out, a seat in it or a ban.
_NAMES_SQL = """
SELECT asked.player, asked.event, player.name, player.user_id IS NULL, CASE
    WHEN asked.event IS NOT NULL AND player.deleted_at IS NULL THEN COALESCE(
        (SELECT NULLIF(name, '') FROM events_entryplayer
         WHERE event_id = asked.event AND player_id = player.id),
        (SELECT name FROM events_leftout WHERE event_id = asked.event AND player_id = player.id),
        (SELECT seat.alias FROM matches_seat AS seat
         JOIN events_tablematch AS played ON played.match_id = seat.match_id
         JOIN events_table AS drawn ON drawn.id = played.table_id
         JOIN events_round AS round ON round.id = drawn.round_id
         JOIN events_stage AS stage ON stage.id = round.stage_id
         WHERE seat.player_id = player.id AND stage.event_id = asked.event AND seat.alias <> ''
         LIMIT 1),
        (SELECT NULLIF(ban.name, '') FROM events_ban AS ban
         JOIN events_event AS event ON event.organization_id = ban.organization_id
         WHERE event.id = asked.event AND ban.player_id = player.id)
    ) END
FROM unnest(%(players)s::bigint[], %(events)s::text[]) AS asked (player, event)
JOIN players_player AS player ON player.id = asked.player
"""


def names_of(people: Iterable[Person]) -> Names:
    """One query, or none if nobody is asked for."""
    asked = set(people)
    return _names(fetch(_NAMES_SQL, _parameters(asked))) if asked else {}


async def fetch_names(database: AsyncDatabase, people: Iterable[Person]) -> Names:
    """The same, for the event loop."""
    asked = set(people)
    return _names(await database.fetch(_NAMES_SQL, _parameters(asked))) if asked else {}


def _parameters(people: set[Person]) -> dict[str, Any]:
    return {"players": [one.id for one in people], "events": [one.event for one in people]}


def _names(rows: Iterable[tuple[Any, ...]]) -> Names:
    """Nobody at an event ever knew a guest who has left it by a name that the site made up."""
    return {
        Person(player_id, event_id): entered or own
        for player_id, event_id, own, is_guest, entered in rows
        if entered or not (event_id and is_guest and is_made_up(own))
    }
