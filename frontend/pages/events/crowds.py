"""When a page that someone opens may be a few seconds behind.

Everyone comes back to the event's page as their match ends, and each of those is a change. In a
large event they come faster than it can be read, so a web process would do nothing else.
"""

from django.db.models import Count, Q

from frontend.pages.events.snapshots import Snapshot, lagging_snapshot_of
from tournaments.events.models import Event
from tournaments.events.reads.record import Record
from tournaments.players.models import Player

FEWEST_IN_A_CROWD = 300
LAG_NS_AN_ENTRANT = 5_000_000
"""About five times what a reading takes."""


def crowds_snapshot_of(event: Event, viewer: Player | None) -> Snapshot | None:
    snapshot = lagging_snapshot_of(event, LAG_NS_AN_ENTRANT)
    if snapshot is None or len(snapshot.record.roster) < FEWEST_IN_A_CROWD:
        return None
    return snapshot if viewer is None or _is_current_for(viewer, snapshot.record) else None


def _is_current_for(viewer: Player, record: Record) -> bool:
    """Whether it has their entry as it is now, and every match that they were called to."""
    called = Count("sides__table__matches", filter=Q(sides__table__replaced_by=None))
    entries = record.event.entries.filter(members__player=viewer).annotate(called=called)
    stored = entries.values_list("pk", "status", "back_at", "called").first()
    team = next((team for team in record.roster.values() if viewer in team.players), None)
    if team is None:
        return stored is None
    known = (record.matches[table] for table, sides in record.sides.items() if team.id in sides)
    return stored == (team.id, team.entry.status, team.entry.back_at, sum(map(len, known)))
