"""Which live matches a projector should show, the best first."""

from dataclasses import dataclass

from tournaments.events.models import TableMatch
from tournaments.events.reads.cache import cached
from tournaments.events.reads.tables import running_matches
from tournaments.events.reads.view import EventView
from tournaments.matches.referee.state import Status

SHORTLIST = 3
"""More than one, since the first may end before the page next asks."""


@dataclass(frozen=True, slots=True)
class Candidate:
    match_id: str
    title: str
    is_pinned: bool


def shortlist(view: EventView, pin: str) -> list[Candidate]:
    """`pin` is the id of a match, or of an entrant whom the screen follows from table to table."""
    candidates = [
        Candidate(match_id, title, pin in (match_id, *map(str, sides)))
        for match_id, title, sides in on_show(view)
    ]
    return sorted(candidates, key=lambda one: not one.is_pinned)[:SHORTLIST]


def on_show(view: EventView) -> list[tuple[str, str, list[int]]]:
    """The matches that have a board to look at, by the ranks of their entrants."""
    if view.event.is_over_the_board or not view.event.is_running:
        return []

    def read() -> list[tuple[str, str, list[int]]]:
        positions = dict(view.rows(view.current).values_list("entry", "in_stage"))
        running = running_matches(view.event).exclude(match__status=Status.WAITING)

        def merit(played: TableMatch) -> tuple[bool, list[int]]:
            ranks = sorted(positions[side] for side in played.sides if side in positions)
            return played.match.status == Status.PAUSED, ranks

        best = sorted(running.select_related("match", "table__round__stage"), key=merit)
        return [(played.match_id, played.title, played.sides) for played in best]

    return cached(view.version, "on show", read)
