"""An event's record as a decision would leave it, and the writes that would make it so.

Each step changes the record in memory and notes its write. A preview reads the draft and drops
it, and a decision stores it, so the two cannot differ.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from dataclasses import asdict, replace
from functools import cached_property, partial
from typing import Any

from django.db.models import Max, Model

from tournaments.core import clock
from tournaments.events.models import Decision, Seeding, Stage, Table, TableMatch
from tournaments.events.news import News, tell_all
from tournaments.events.reads.lineups import Lineup
from tournaments.events.reads.record import Record
from tournaments.events.reads.scoresheets import void_outcome
from tournaments.events.reads.sitters import Sitters
from tournaments.events.wording import titles
from tournaments.formats.facts import Status
from tournaments.matches import rulings
from tournaments.matches.models import Result
from tournaments.matches.participation import Part
from tournaments.matches.referee.outcome import Outcome
from tournaments.messages import Message
from tournaments.organizations import audit
from tournaments.players.models import Player


class Draft(Record):
    def __init__(
        self, record: Record, actor: Player | None, decision: Decision, reason: str
    ) -> None:
        """There is no actor when entrants withdraw by themselves."""
        vars(self).update(vars(record))
        self.before, self.actor, self.decision, self.reason = record, actor, decision, reason
        self.event = copy(record.event)
        self.results, self.sides = dict(record.results), dict(record.sides)
        self.matches = defaultdict(list, record.matches)
        self.tables = defaultdict(list, record.tables)
        self.stages = [copy(stage) for stage in record.stages]
        self.stored_seedings = [copy(seeding) for seeding in record.stored_seedings]
        self.sanctions = list(record.sanctions)
        self.roster = {
            entry: Lineup(copy(team.entry), team.players) for entry, team in record.roster.items()
        }
        self.forget_derived()

        self.title = ""
        self.notes: list[str] = []
        """Sentences for the preview that only this kind of decision knows."""
        self.undoes = decision.undoes
        self.since = decision.undoes
        """The earlier decision from which it gives back what was forfeited."""
        self.redraws_round_in: Stage | None = None
        """The stage whose latest round would not have been drawn so, but for what is undone."""
        self.in_question: list[Table] = []
        """The tables that make it a choice: replay them, or let them stand."""
        self.offers_choice = True
        """Not if it comes into force later, when the actor is not there to choose."""
        self.replaced: list[Table] = []
        self.restored: list[Table] = []
        self.taken_back: list[Stage] = []
        self.ruled: dict[str, TableMatch] = {}
        """Every match that gets a new result."""
        self.is_reopened = False
        self.ranks_afresh = record.event.keeps_ranks
        """The event was ranked by an earlier release, and is now ranked by today's rules."""
        self._writes: list[Callable[[], object]] = []

    @cached_property
    def sitters(self) -> Sitters:
        return Sitters(self.event, self.roster, self.ruled)

    def later(self, write: Callable[..., object], *arguments: Any, **named: Any) -> None:
        self._writes.append(partial(write, *arguments, **named))

    def store(self) -> None:
        """The caller holds the event's lock, and read the record under it."""
        drawn = Table.objects.filter(round__stage__event=self.event, replaced_by=None)
        self.decision.last_table = drawn.aggregate(last=Max("pk", default=0))["last"]
        self.decision.last_result = Result.objects.aggregate(last=Max("pk", default=0))["last"]
        self.decision.save()
        for write in self._writes:
            write()

    def change(self, rows: Sequence[Model], **values: Any) -> None:
        """The rows are the draft's own copies, all of one model."""
        for row in rows:
            for name, value in values.items():
                setattr(row, name, value)
        if rows:
            stored = type(rows[0])._default_manager.filter(pk__in=[row.pk for row in rows])
            self.later(stored.update, **values)
            self.forget_derived()

    def rule(self, played: TableMatch, outcome: Outcome, reason: str) -> None:
        signed = replace(outcome, decided_by=self.actor.pk if self.actor else None, reason=reason)
        self.later(rulings.rule_result, played.match_id, signed, replaces=self.revision_of(played))
        self.expect(played, signed)

    def expect(self, played: TableMatch, outcome: Outcome) -> None:
        """A result that one of the writes will bring about."""
        match, fields = copy(played.match), asdict(outcome)
        match.ended_at = match.ended_at or clock.now()
        self.results[match.pk] = Result(
            match=match,
            revision=self.revision_of(played) + 1,
            decided_by_id=fields.pop("decided_by"),
            **fields,
        )
        self.ruled[match.pk] = played
        self.forget_derived()

    def comes_back(self, entry_id: int) -> bool:
        return self.before.roster[entry_id].is_gone and not self.roster[entry_id].is_gone

    def goes(self, entry_id: int) -> bool:
        was, team = self.before.roster[entry_id], self.roster[entry_id]
        return team.is_gone and team.entry.status != was.entry.status

    def revision_of(self, played: TableMatch) -> int:
        result = self.results.get(played.match_id)
        return result.revision if result else 0

    def void(self, matches: Iterable[TableMatch], reason: str) -> None:
        # In the order in which the sockets' writer locks them, so that the two cannot deadlock.
        for played in sorted(matches, key=lambda one: one.match_id):
            if self.counts(played):
                if result := self.before.results.get(played.match_id):
                    self.decision.voided.append(result.pk)
                self.rule(played, void_outcome(played.match), reason)

    def counts(self, played: TableMatch) -> bool:
        """Whether it is on, or has a result other than a void."""
        return all(side.part is not Part.VOID for side in self.parts_in(played).values())

    def set_aside(self, tables: Sequence[Table]) -> None:
        """They stay stored, and count for nothing."""
        if not tables:
            return
        matches = (played for table in tables for played in self.matches[table.pk])
        self.void(matches, "After a referee's decision, this table is set aside.")
        gone = {table.pk for table in tables}
        for key in gone:
            del self.sides[key]
            self.matches.pop(key, None)
        for stage, drawn in self.tables.items():
            self.tables[stage] = [table for table in drawn if table.pk not in gone]
        self.replaced += tables
        self.later(Table.objects.filter(pk__in=gone).update, replaced_by=self.decision)
        self.forget_derived()

    def take_back(self, stages: Sequence[Stage]) -> None:
        """Their fields are chosen again, once the stage before them has ended afresh."""
        if not stages:
            return
        self.set_aside([table for stage in stages for table in self.tables[stage.pk]])
        keys = {stage.pk for stage in stages}
        self.decision.stage_starts |= {str(stage.pk): str(stage.starts_at) for stage in stages}
        # The stage before them ends afresh, so an undo has to know how it had ended.
        closings = self.decision.former.setdefault("closings", {})
        for stage in (self.before.stages[one.number - 2] for one in stages):
            if self.before.is_sealed(stage):
                seedings = self.before.seedings(stage)
                closings[str(stage.pk)] = {str(s.entry_id): s.closing_status for s in seedings}
        # A pause was for an arena among them, and must not cost anyone a match before it.
        paused = [team.entry for team in self.roster.values() if team.entry.status == Status.AWAY]
        self.decision.former.setdefault("paused", []).extend(entry.pk for entry in paused)
        self.change(paused, status=Status.PRESENT)
        self.stored_seedings = [one for one in self.stored_seedings if one.stage_id not in keys]
        seeded = Seeding.objects.filter(stage__in=keys, replaced_by=None)
        self.later(seeded.update, replaced_by=self.decision)
        self.change(stages, starts_at=None, ended_at=None, break_ends_at=None, waits=[])
        self.taken_back += stages

    def log(self, action: str, text: str, **details: audit.Detail) -> None:
        """The decision's public line, with what became of other tables."""
        standing = [table for table in self.in_question if self.stands(table)]
        for name, label, tables in (
            ("replaced", "Set aside", self.replaced),
            ("standing", "Left to stand", standing),
            ("restored", "Brought back", self.restored),
        ):
            if tables:
                text += f" {label}: {{{name}}}."
                details[name] = titles(tables)
        self.decision.logged_as = audit.record(
            self.actor, self.event, action, text, reason=self.reason, is_public=True, **details
        )

    def tell_the_field(self, kind: str, message: Message) -> None:
        staying = (team for team in self.roster.values() if not team.is_gone)
        tell_all(self.event, staying, News(kind, message), replacing=[kind])

    def stands(self, table: Table) -> bool:
        """Whether the decision leaves it as it was."""
        is_ruled = any(played.match_id in self.ruled for played in self.matches[table.pk])
        return table.pk in self.sides and not is_ruled
