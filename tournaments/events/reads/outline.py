"""An event's stages and pauses, and the time on their clocks. It knows nothing of who plays."""

from datetime import datetime, timedelta
from functools import cached_property

from django.db.models import Exists, OuterRef

from tournaments.core import clock
from tournaments.events.models import Event, Pause, Side, Stage, Table
from tournaments.events.reads.downtime import Outages, read_outages, stood_still
from tournaments.formats import facts, plan


class Outline:
    """Each part is read when it is first needed."""

    def __init__(self, event: Event) -> None:
        self.event = event

    @cached_property
    def stages(self) -> list[Stage]:
        return list(self.event.stages.all())

    @cached_property
    def pauses(self) -> list[Pause]:
        """Those of the whole event."""
        return list(self.event.pauses.filter(match=None))

    @property
    def reached(self) -> list[Stage]:
        """The stages that have a field."""
        return [stage for stage in self.stages if stage.starts_at]

    @property
    def current(self) -> Stage:
        return (self.reached or self.stages[:1])[-1]

    @property
    def pause(self) -> Pause | None:
        """While it lasts."""
        return next((one for one in self.pauses if one.ended_at is None), None)

    @property
    def milestones(self) -> list[object]:
        """The event's status, and whether each stage has started and ended."""
        stages = ([bool(stage.starts_at), bool(stage.ended_at)] for stage in self.stages)
        return [str(self.event.status), *stages]

    def is_drawn(self, stage: Stage) -> bool:
        return Table.objects.filter(round__stage=stage, replaced_by=None).exists()

    def extent_of(self, stage: Stage) -> facts.Stage:
        """Enough of its facts to tell how far it has come."""
        settings = plan.read_settings(stage.settings)
        tables = Table.objects.filter(replaced_by=None)
        drawn = stage.rounds.filter(Exists(tables.filter(round=OuterRef("pk"))))
        last = drawn.order_by("number").last()
        first = Side.objects.filter(table__in=tables.filter(round__stage=stage, round__number=1))
        is_open_ended = "rounds" in stage.format.fields and not settings.rounds
        extent = facts.Extent(last.number if last else 0, first.count() if is_open_ended else 0)
        return facts.Stage(settings, (), last_round=stage.last_round, extent=extent)

    def has_open_field(self, stage: Stage) -> bool:
        """A later stage's field follows the standings, and who is there, until its first draw."""
        current = self.current
        is_next = current.pk == stage.pk and stage.number > 1 and self.event.is_running
        return is_next and not (current.ended_at or self.is_drawn(stage))

    def is_sealed(self, stage: Stage) -> bool:
        """Whether its closing statuses hold: not while the next stage's field is still open."""
        return not (stage.number == self.current.number - 1 and self.has_open_field(self.current))

    @property
    def allows_pausing(self) -> bool:
        """In an arena, once its field is fixed. Until then, whoever is away loses their place."""
        return not (self.current.format.has_rounds or self.has_open_field(self.current))

    def stage_ms(self, stage: Stage, moment: datetime | None) -> int:
        """A stage that runs against the clock stands still in an outage or a pause."""
        if not (moment and stage.starts_at):
            return 0
        elapsed = moment - stage.starts_at - self._downtime(stage, moment)
        return max(0, self.event.event_ms(elapsed))

    def moment_of(self, stage: Stage, stage_ms: int) -> datetime:
        """When a stage time that is still to come will be reached, barring another stop."""
        assert stage.starts_at is not None
        return stage.starts_at + self.event.real(stage_ms) + self._downtime(stage, clock.now())

    @cached_property
    def outages(self) -> Outages:
        return read_outages()

    def _downtime(self, stage: Stage, until: datetime) -> timedelta:
        if stage.format.has_rounds or stage.starts_at is None:
            return timedelta()
        return stood_still(self.event, self.outages, self.pauses, stage.starts_at, until)
