"""The `seated` messages of the personal socket. They are read from the seats, so none is lost."""

from tournaments.core.async_database import AsyncDatabase
from tournaments.matches.referee.state import Kind
from tournaments.notices.delivery import PlayerMessage

_SEATS_SQL = """
SELECT seat.player_id, match.id, seat.number, match.game, match.kind
FROM matches_match AS match JOIN matches_seat AS seat ON seat.match_id = match.id
WHERE match.ended_at IS NULL AND match.kind <> %(offline)s
    AND seat.player_id = ANY(%(players)s) AND NOT seat.has_left
ORDER BY match.created_at
"""


async def seatings(database: AsyncDatabase, players: list[int]) -> list[PlayerMessage]:
    parameters = {"players": players, "offline": Kind.OVER_THE_BOARD.value}
    return [
        PlayerMessage(
            player_id,
            match_id,
            {"type": "seated", "match": match_id, "seat": seat, "game": game, "kind": kind},
        )
        for player_id, match_id, seat, game, kind in await database.fetch(_SEATS_SQL, parameters)
    ]
