"""Tells the matches that are being played from those that wait for their players."""

from collections.abc import Sequence

from tournaments.events.models import TableMatch
from tournaments.language import counted
from tournaments.matches.listings import started_among
from tournaments.matches.referee.state import Status


def not_begun(running: Sequence[TableMatch]) -> list[TableMatch]:
    """The site cannot see a real board, so one that is drawn counts as being played."""
    online = [played for played in running if not played.match.is_over_the_board]
    paused = {played.match_id for played in online if played.match.status == Status.PAUSED}
    held = paused - started_among(paused)
    return [one for one in online if one.match.status == Status.WAITING or one.match_id in held]


def tables_on(live: int, waiting: int) -> str:
    playing = live - waiting
    on = counted(playing, "{n} table is playing.", "{n} tables are playing.")
    held = counted(
        waiting, "{n} table is waiting for players.", "{n} tables are waiting for players."
    )
    return f"{on} {held}" if playing and waiting else held if waiting else on
