"""Makes the house bots' moves that no worker has made, at tables where a person is waiting.

Otherwise a failure of Redis or of the workers would stop the game, but not its sand timers.
"""

from collections.abc import Iterable
from datetime import timedelta

from channels.db import database_sync_to_async

from tournaments.core import clock
from tournaments.core.async_database import AsyncDatabase
from tournaments.matches.advance import advance_match
from tournaments.matches.live.room import Room
from tournaments.matches.referee.bot_turns import bot_asks

LEFT_TO_WORKERS = timedelta(seconds=1)

# A sweep that has found a match overdue has moved its due time on, and its task may be lost too.
_NEGLECTED_SQL = """
SELECT id, head FROM matches_match
WHERE id = ANY(%(ids)s) AND NOT is_deferred AND (due_at <= %(long_ago)s OR attempts > 0)
ORDER BY due_at
"""


async def make_neglected_moves(database: AsyncDatabase, rooms: Iterable[Room]) -> None:
    """One match at a time, so that a backlog of the workers' cannot swamp this process."""
    waiting = {room.match_id: room for room in rooms if bot_asks(room.state) and room.state.people}
    if not waiting:
        return
    parameters = {"ids": list(waiting), "long_ago": clock.now() - LEFT_TO_WORKERS}
    for match_id, head in await database.fetch(_NEGLECTED_SQL, parameters):
        await database_sync_to_async(advance_match, thread_sensitive=False)(match_id, head)
        await waiting[match_id].catch_up()
