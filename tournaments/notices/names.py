"""The names that people have today, for whatever is stored with their ids."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.db import connection

from tournaments.async_database import AsyncDatabase
from tournaments.messages import Person

Names = Mapping[Person, str]
"""Without those whose player is gone."""

# SQL, so that the event loop can ask the same question without a thread.
_NAMES_SQL = """
SELECT asked.player, asked.event, COALESCE(NULLIF(entered.name, ''), player.name)
FROM unnest(%(players)s::bigint[], %(events)s::text[]) AS asked (player, event)
JOIN players_player AS player ON player.id = asked.player
LEFT JOIN events_entryplayer AS entered
    ON entered.event_id = asked.event AND entered.player_id = player.id
    AND player.deleted_at IS NULL
"""


def names_of(people: Iterable[Person]) -> Names:
    """One query, or none if nobody is asked for."""
    if not (asked := set(people)):
        return {}
    with connection.cursor() as cursor:
        cursor.execute(_NAMES_SQL, _parameters(asked))
        return _names(cursor.fetchall())


async def fetch_names(database: AsyncDatabase, people: Iterable[Person]) -> Names:
    """The same, for the event loop."""
    asked = set(people)
    return _names(await database.fetch(_NAMES_SQL, _parameters(asked))) if asked else {}


def _parameters(people: set[Person]) -> dict[str, Any]:
    return {"players": [one.id for one in people], "events": [one.event for one in people]}


def _names(rows: Iterable[tuple[Any, ...]]) -> Names:
    return {Person(player_id, event_id): name for player_id, event_id, name in rows}
