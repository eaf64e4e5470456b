"""Which live matches a projector should show, the best first."""

from dataclasses import dataclass

from frontend.pages.events.snapshots import Snapshot, kept
from frontend.pages.events.standings import standing_rows
from tournaments.events.models import TableMatch
from tournaments.matches.referee.state import Status

SHORTLIST = 3
"""More than one, since the first may end before the page next asks."""


@dataclass(frozen=True, slots=True)
class Candidate:
    match_id: str
    title: str
    is_pinned: bool


def shortlist(snapshot: Snapshot, pin: str) -> list[Candidate]:
    """`pin` is the id of a match, or of an entrant whom the screen follows from table to table."""
    candidates = [
        Candidate(one.match_id, one.title, pin in (one.match_id, *map(str, one.sides)))
        for one in on_show(snapshot)
    ]
    return sorted(candidates, key=lambda one: not one.is_pinned)[:SHORTLIST]


@kept
def on_show(snapshot: Snapshot) -> list[TableMatch]:
    """The matches that have a board to look at, by the ranks of their entrants."""
    record = snapshot.record
    if record.event.is_over_the_board or not record.event.is_running:
        return []
    rows = standing_rows(snapshot, record.current)

    def merit(played: TableMatch) -> tuple[bool, list[int], int]:
        ranks = sorted(rows[side].standing.rank for side in played.sides if side in rows)
        return played.match.status == Status.PAUSED, ranks, played.table_id

    started = (one for one in record.running() if one.match.status != Status.WAITING)
    return sorted(started, key=merit)
