"""Reads all that is stored about an event, and gives it to the formats as their facts."""

from collections import defaultdict
from collections.abc import Mapping
from copy import copy
from datetime import datetime, timedelta
from fractions import Fraction
from functools import cached_property
from typing import Any

from games.contract import Game
from tournaments.core import clock
from tournaments.events.models import (
    Entry,
    Event,
    Pause,
    Round,
    Seeding,
    Stage,
    Table,
    TableMatch,
)
from tournaments.events.reads.downtime import Outages, read_outages, stood_still
from tournaments.events.reads.drawn import read_drawn
from tournaments.events.reads.lineups import Lineup, read_roster, read_waitlist
from tournaments.events.reads.side_results import result_for_formats
from tournaments.events.reads.sitters import Sitters
from tournaments.formats import facts, plan
from tournaments.formats.contract import Step
from tournaments.formats.facts import Status
from tournaments.matches.participation import Part, SidePart, who_took_part


def struck_off_last(earned: Mapping[Entry, int]) -> dict[int, int]:
    """Ranks by entry, best first. Those whom a moderator has struck off come after all others."""
    merits = {entry.pk: (entry.is_struck_off, rank) for entry, rank in earned.items()}
    ranks: dict[tuple[bool, int], int] = {}
    return {
        entry: ranks.setdefault(merits[entry], position)
        for position, entry in enumerate(sorted(merits, key=merits.__getitem__), start=1)
    }


class Record:
    """The same few queries for an event of any size.

    Pages read without the lock. Rows are therefore read before those that they refer to, so that
    a round which opens meanwhile leaves nothing dangling. What a decision set aside is left out.
    """

    def __init__(self, event: Event, roster: dict[int, Lineup] | None = None) -> None:
        """`roster` saves reading it again, for a holder of the lock who has changed no entry."""
        self.event = event
        drawn = read_drawn(Table.objects.filter(round__stage__event=event, replaced_by=None))
        self.results, self.matches, self.sides = drawn.results, drawn.matches, drawn.sides
        self.rounds = Round.objects.filter(stage__event=event).in_bulk()
        seedings = Seeding.objects.filter(stage__event=event, replaced_by=None)
        self.stored_seedings = list(seedings.order_by("seed"))
        self.pauses = list(event.pauses.all())
        self.sanctions = list(event.sanctions.filter(revoked_at=None))
        self.stages = list(event.stages.all())
        self.roster = roster or read_roster(event)

        stages = {stage.pk: stage for stage in self.stages}
        for round_ in self.rounds.values():
            round_.stage = stages[round_.stage_id]
        self.tables: dict[int, list[Table]] = defaultdict(list)
        """By stage, in the order of drawing."""
        for table in drawn.tables:
            table.round = self.rounds[table.round_id]
            self.tables[table.round.stage_id].append(table)
        self._facts: dict[int, facts.Stage] = {}
        self._parts: dict[int, dict[int, SidePart[None]]] = {}
        """By stored result. One never changes, so a draft shares them."""

    def forget_derived(self) -> None:
        """For a draft, whose rows change."""
        self._facts = {}
        for name in ("names", "earned_ranks", "_missed_at", "_open_field"):
            vars(self).pop(name, None)

    @property
    def reached(self) -> list[Stage]:
        """The stages that have a field."""
        return [stage for stage in self.stages if stage.starts_at]

    @property
    def current(self) -> Stage:
        return (self.reached or self.stages[:1])[-1]

    @property
    def pause(self) -> Pause | None:
        """That of the whole event, while it lasts."""
        return next((one for one in self.event_pauses if one.ended_at is None), None)

    @property
    def event_pauses(self) -> list[Pause]:
        return [pause for pause in self.pauses if pause.match_id is None]

    @cached_property
    def waitlist(self) -> dict[int, Lineup]:
        """Those who are not in `roster` for want of a place, the next in line first."""
        waiting = read_waitlist(self.event)
        return {entry: team for entry, team in waiting.items() if entry not in self.roster}

    @cached_property
    def names(self) -> dict[int, str]:
        return {entry: team.name for entry, team in self.roster.items()}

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
        return stood_still(self.event, self.outages, self.event_pauses, stage.starts_at, until)

    def all_matches(self) -> list[TableMatch]:
        return [played for matches in self.matches.values() for played in matches]

    def running(self) -> list[TableMatch]:
        return [played for played in self.all_matches() if played.match_id not in self.results]

    def running_in_lock_order(self) -> list[TableMatch]:
        """For writing to several. The sockets' writer locks in this order, so neither deadlocks."""
        return sorted(self.running(), key=lambda played: played.match_id)

    def status_of(self, team: Lineup) -> Status:
        """Someone who did not come to a table is away until they say that they are back."""
        decided = Status(team.entry.status)
        if decided is not Status.DISQUALIFIED and any(one.deleted_at for one in team.players):
            return Status.WITHDRAWN
        missed_at, back_at = self._missed_at.get(team.id), team.entry.back_at
        has_missed = missed_at is not None and (back_at is None or back_at < missed_at)
        return Status.AWAY if decided is Status.PRESENT and has_missed and team.people else decided

    def facts_of(self, stage: Stage) -> facts.Stage:
        if stage.pk not in self._facts:
            stage, is_sealed = self.stages[stage.number - 1], self.is_sealed(stage)
            self._facts[stage.pk] = facts.Stage(
                plan.read_settings(stage.settings),
                tuple(self._entrant(stage, one, is_sealed) for one in self.seedings(stage)),
                tuple(self._table(stage, table) for table in self.tables[stage.pk]),
                ended=stage.ended_at is not None,
                last_round=stage.last_round,
            )
        return self._facts[stage.pk]

    def step_of(self, stage: Stage, supposed: facts.Stage | None = None) -> Step:
        """What its format asks for now."""
        stage = self.stages[stage.number - 1]
        if stage.is_stopped:
            return Step(over=True)
        now_ms = self.stage_ms(stage, clock.now())
        return stage.format.step(supposed or self.facts_of(stage), now_ms)

    def has_open_field(self, stage: Stage) -> bool:
        """A later stage's field follows the standings, and who is there, until its first draw."""
        current = self.current
        is_next = current.pk == stage.pk and stage.number > 1 and self.event.is_running
        return is_next and not (current.ended_at or self.tables[stage.pk])

    @property
    def allows_pausing(self) -> bool:
        """In an arena, once its field is fixed. Until then, whoever is away loses their place."""
        return not (self.current.format.has_rounds or self.has_open_field(self.current))

    def seedings(self, stage: Stage) -> list[Seeding]:
        if self.has_open_field(stage):
            return self._open_field
        return [seeding for seeding in self.stored_seedings if seeding.stage_id == stage.pk]

    def qualifiers(self, stage: Stage, supposed: facts.Stage | None = None) -> list[int]:
        """Those who would go on from it, in the order of their seeds in the next."""
        following = next((one for one in self.stages if one.number > stage.number), None)
        if following is None:
            return []
        settings = plan.read_settings(following.settings)
        return [one.id for one in plan.qualifiers(supposed or self.facts_of(stage), settings)]

    def is_sealed(self, stage: Stage) -> bool:
        """Whether its closing statuses hold: not while the next stage's field is still open."""
        return not (self.has_open_field(self.current) and stage == self._cut_stage)

    def parts_in(self, played: TableMatch) -> dict[int, SidePart[None]]:
        """What each entry did in a match. It is empty until the match has a result."""
        result = self.results.get(played.match_id)
        if result is None:
            return {}
        if result.pk in self._parts:
            return self._parts[result.pk]
        seats = self._rules.sides(played.match.seat_count, self.event.options)
        account: list[SidePart[None]] = who_took_part(result, seats, were_called=played.were_called)
        parts = dict(zip(played.sides, account, strict=True))
        if result.pk:
            self._parts[result.pk] = parts
        return parts

    @cached_property
    def sitters(self) -> Sitters:
        return Sitters(self.event, self.roster)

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

    @property
    def _cut_stage(self) -> Stage:
        return self.stages[self.current.number - 2]

    @cached_property
    def _open_field(self) -> list[Seeding]:
        stage = self.current
        stored = {one.entry_id: one for one in self.stored_seedings if one.stage_id == stage.pk}
        field = []
        for seed, entry in enumerate(self.qualifiers(self._cut_stage), start=1):
            field.append(copy(stored.get(entry)) or Seeding(stage=stage, entry_id=entry))
            field[-1].seed = seed
        return field

    @cached_property
    def _missed_at(self) -> dict[int, datetime]:
        """When the last table opened that each entry missed, unless they have played since."""
        missed_at: dict[int, datetime] = {}
        matches = sorted(self.all_matches(), key=lambda played: played.pk)
        in_order = [(played, self.parts_in(played)) for played in matches]
        latest = {
            entry: played
            for played, parts in in_order
            for entry in played.sides
            if not parts or parts[entry].part is not Part.VOID
        }
        for played, parts in in_order:
            is_first = bool(parts) and self.results[played.match_id].revision == 1
            for entry, side in parts.items():
                if side.part.has_played:
                    missed_at.pop(entry, None)
                # A forfeit entered by correction does not unseat someone who is playing now.
                elif side.part is Part.ABSENT and (is_first or latest[entry] is played):
                    missed_at[entry] = played.match.created_at
        return missed_at

    def _entrant(self, stage: Stage, seeding: Seeding, is_sealed: bool) -> facts.Entrant:
        team = self.roster[seeding.entry_id]
        own = (one for one in self.sanctions if (one.stage_id, one.entry_id) == (stage.pk, team.id))
        return facts.Entrant(
            team.id,
            seeding.seed,
            Status((is_sealed and seeding.closing_status) or self.status_of(team)),
            penalty=Fraction(sum(sanction.points for sanction in own)),
            excused=frozenset(seeding.excused_rounds),
            ready_ms=self.stage_ms(stage, team.entry.back_at or team.entry.joined_at),
            qualified=stage.number > 1,
        )

    def _table(self, stage: Stage, table: Table) -> facts.Table:
        return facts.Table(
            table.key,
            table.round.number,
            self.sides[table.pk],
            table.label,
            table.advance,
            tuple(facts.Reason(**reason) for reason in table.reasons),
            tuple(
                facts.Match(tuple(played.sides), played.is_playoff, self._result(stage, played))
                for played in self.matches[table.pk]
            ),
        )

    def _result(self, stage: Stage, played: TableMatch) -> facts.Result | None:
        if not (parts := self.parts_in(played)):
            return None
        return result_for_formats(parts.values(), self.stage_ms(stage, played.match.ended_at))

    @cached_property
    def _rules(self) -> Game[Any]:
        return self.event.rules
