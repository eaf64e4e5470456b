"""Reads all that is stored about an event, and gives it to the formats as their facts."""

from collections.abc import Collection, Mapping
from copy import copy
from functools import cached_property

from tournaments.core import clock
from tournaments.events.models import Entry, Event, Round, Seeding, Stage, Table
from tournaments.events.reads.drawn import read_drawn
from tournaments.events.reads.excerpt import Excerpt
from tournaments.events.reads.lineups import read_roster
from tournaments.events.reads.sitters import Sitters
from tournaments.formats import facts, plan
from tournaments.formats.contract import Step
from tournaments.formats.points import shared_ranks


def struck_off_last(earned: Mapping[Entry, int]) -> dict[int, int]:
    """Ranks by entry, best first. Those whom a moderator has struck off come after all others."""
    return shared_ranks({entry.pk: (entry.is_struck_off, rank) for entry, rank in earned.items()})


class Record(Excerpt):
    """The excerpt that leaves nothing out, in the same few queries for an event of any size.

    It is for the driver, for decisions, and for what is made once for each version of the event.
    """

    def __init__(self, event: Event, *, around: Collection[int] | None = None) -> None:
        """`around` limits it to those entries' tables, for a decision that can reach no others."""
        self.event, self.is_whole = event, around is None
        if around is not None:
            super().__init__(event, entries=around)
            return
        drawn = read_drawn(Table.objects.filter(round__stage__event=event, replaced_by=None))
        rounds = Round.objects.filter(stage__event=event).in_bulk()
        seedings = Seeding.objects.filter(stage__event=event, replaced_by=None)
        self.stored_seedings = list(seedings.order_by("seed"))
        self.pauses = list(event.pauses.filter(match=None))
        self.sanctions = list(event.sanctions.filter(revoked_at=None))
        self._arrange(drawn, rounds)
        self.roster = read_roster(event)

    def forget_derived(self) -> None:
        super().forget_derived()
        for name in ("earned_ranks", "_open_field"):
            vars(self).pop(name, None)

    def is_drawn(self, stage: Stage) -> bool:
        return bool(self.tables[stage.pk]) if self.is_whole else super().is_drawn(stage)

    def extent_of(self, stage: Stage) -> facts.Stage:
        return self.facts_of(stage) if self.is_whole else super().extent_of(stage)

    @cached_property
    def sitters(self) -> Sitters:
        return Sitters(self.event, self.roster)

    def step_of(self, stage: Stage, supposed: facts.Stage | None = None) -> Step:
        """What its format asks for now."""
        assert self.is_whole, "A format would draw from the wrong field."
        stage = self.stages[stage.number - 1]
        if stage.is_stopped:
            return Step(over=True)
        now_ms = self.stage_ms(stage, clock.now())
        return stage.format.step(supposed or self.facts_of(stage), now_ms)

    def seedings(self, stage: Stage) -> list[Seeding]:
        if self.has_open_field(stage):
            return self._open_field
        return super().seedings(stage)

    def played_rounds(self, stage: Stage) -> int:
        """How many of its rounds have more than byes."""
        return len({one.round_id for one in self.tables[stage.pk] if len(self.sides[one.pk]) > 1})

    def qualifiers(self, stage: Stage, supposed: facts.Stage | None = None) -> list[int]:
        """Those who would go on from it, in the order of their seeds in the next."""
        following = next((one for one in self.stages if one.number > stage.number), None)
        if following is None:
            return []
        settings = plan.read_settings(following.settings)
        return [one.id for one in plan.qualifiers(supposed or self.facts_of(stage), settings)]

    def going_on(self, stage: Stage) -> set[int]:
        """To the stage that follows it: as seeded, or before the cut as things stand."""
        if (following := self.stages[stage.number]) in self.reached:
            return {seeding.entry_id for seeding in self.seedings(following)}
        return set(self.qualifiers(stage))

    @cached_property
    def earned_ranks(self) -> dict[int, plan.FinalRank]:
        """By today's rules, from the results so far. Best first."""
        stages = [self.facts_of(stage) for stage in self.reached]
        rows = plan.final_ranks(stages, is_over=self.event.status == Event.Status.FINISHED)
        return {row.entrant: row for row in rows}

    def final_ranks(self) -> dict[int, int]:
        """Best first, as every page and file gives them. Some events keep their stored ones."""
        if not self.event.keeps_ranks:
            return self.todays_ranks()
        entries = (team.entry for team in self.roster.values())
        return struck_off_last({one: one.earned_rank for one in entries if one.earned_rank})

    def todays_ranks(self) -> dict[int, int]:
        earned = self.earned_ranks.items()
        return struck_off_last({self.roster[entry].entry: row.rank for entry, row in earned})

    @cached_property
    def _open_field(self) -> list[Seeding]:
        stage = self.current
        stored = {one.entry_id: one for one in self.stored_seedings if one.stage_id == stage.pk}
        field = []
        for seed, entry in enumerate(self.qualifiers(self.stages[stage.number - 2]), start=1):
            field.append(copy(stored.get(entry)) or Seeding(stage=stage, entry_id=entry))
            field[-1].seed = seed
        return field
