"""Reads an event's stored view: the summary of its progress, and a slice of its standings."""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from tournaments.core import clock
from tournaments.core.precompiled import precompiled
from tournaments.events.models import Event, PendingChange, Stage, StoredStanding, StoredView
from tournaments.events.reads.bracket import Bracket
from tournaments.events.reads.cache import Version
from tournaments.events.reads.lineups import Lineup
from tournaments.events.reads.outline import Outline
from tournaments.events.reads.stored import LAYOUT, Placement, StageProgress, Summary, decode
from tournaments.events.reads.storing import note_read, store_view
from tournaments.formats.facts import Status
from tournaments.players.models import Player

LARGE = 100
"""With fewer entrants, storing the view costs no more than a page does."""
LARGE_BEFORE_START = 25
"""Before the start, each of a crowd that joins and checks in would store it twice."""
OVERDUE = timedelta(seconds=10)
"""A change that has waited this long has no worker."""
OVERDUE_IF_UNREAD = timedelta(seconds=1)


@precompiled
def _stored(event_id: str, viewer_id: int, overdue: datetime) -> QuerySet[StoredView, Any]:
    pending = PendingChange.objects.filter(event=OuterRef("event"))
    urgent = pending.filter(Q(made_at__lt=overdue) | Q(made_by=viewer_id))
    stored = StoredView.objects.filter(pk=event_id, layout=LAYOUT)
    return stored.values_list("version", "changed_at", "summary", Exists(pending), Exists(urgent))


class EventView(Outline):
    """Its outline is live. The rest can be a second or two behind, but only in a large event."""

    def __init__(self, event: Event, viewer: Player | None = None) -> None:
        """It has whatever `viewer` changed, at the cost of storing it first if no worker has."""
        super().__init__(event)
        self._patience = OVERDUE if note_read(event.pk) else OVERDUE_IF_UNREAD
        if not self._read(viewer):
            store_view(event.pk)
            self._read(viewer)

    def _read(self, viewer: Player | None) -> bool:
        """Says whether it will do."""
        stored = _stored(self.event.pk, viewer.pk if viewer else 0, clock.now() - self._patience)
        for number, changed_at, summary, is_behind, is_urgent in stored:
            self.version = Version(self.event.pk, number, changed_at)
            self.summary = decode(summary, Summary)
            large = LARGE if self.event.started_at else min(LARGE, LARGE_BEFORE_START)
            is_small = self.summary.entrants + self.summary.waitlist < large
            has_moved_on = self.summary.milestones != self.milestones
            return not (is_behind and (is_urgent or is_small or has_moved_on))
        return False

    def reached_stage(self, number: int) -> Stage | None:
        return next((stage for stage in self.reached if stage.number == number), None)

    def progress(self, stage: Stage) -> StageProgress:
        return self.summary.stages[min(stage.number, len(self.summary.stages)) - 1]

    def status_of(self, team: Lineup) -> Status:
        """Live, but for a table that they have only just missed."""
        return team.status(self.summary.missed_at.get(team.id))

    def rows(self, stage: Stage | None = None) -> QuerySet[StoredStanding]:
        """Without a stage, each entry's row in the last that it reached."""
        rows = StoredStanding.objects.filter(view=self.event.pk)
        return rows.filter(stage=stage.number) if stage else rows.exclude(in_event=None)

    def placements(self, stage: Stage | None, entries: Collection[int]) -> dict[int, Placement]:
        rows = self.rows(stage).filter(entry__in=entries).values_list("entry", "placement")
        return {entry: decode(placement, Placement) for entry, placement in rows}

    def bracket(self, stage: Stage) -> Bracket:
        stored = StoredView.objects.values_list("brackets", flat=True).get(pk=self.event.pk)
        return decode(stored, list[Bracket])[stage.number - 1]
