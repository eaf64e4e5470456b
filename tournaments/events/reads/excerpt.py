"""Reads some of an event's tables, with their results and entrants, and gives them as facts."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime
from fractions import Fraction
from functools import cached_property

from tournaments.events.models import (
    Event,
    Round,
    Sanction,
    Seeding,
    Side,
    Stage,
    Table,
    TableMatch,
)
from tournaments.events.reads.drawn import Drawn, read_drawn
from tournaments.events.reads.lineups import Lineup, read_lineups
from tournaments.events.reads.outline import Outline
from tournaments.events.reads.sitters import Sitters
from tournaments.formats import facts, plan
from tournaments.formats.facts import Status
from tournaments.matches.participation import Part, SidePart, who_took_part


class Excerpt(Outline):
    """What it reads does not grow with the event. What a decision set aside is left out.

    Its facts are enough to judge the chosen tables, but not to rank or to draw. It needs no lock:
    rows are read before those that they refer to, so a round that opens meanwhile leaves nothing
    dangling.
    """

    def __init__(
        self, event: Event, *, tables: Collection[int] = (), entries: Collection[int] = ()
    ) -> None:
        """`entries` stand for all of their tables, so `status_of` holds only for those."""
        super().__init__(event)
        sides = Side.objects.filter(table__replaced_by=None)
        chosen = set(tables)
        if event.started_at:
            chosen.update(sides.filter(entry__in=entries).values_list("table", flat=True))
        drawn = read_drawn(Table.objects.filter(pk__in=chosen, replaced_by=None))
        # Who goes on from a table, and who had a bye, depends on where they played afterwards.
        followed = {
            entry
            for table in drawn.tables
            for entry in drawn.sides[table.pk]
            if table.advance or len(drawn.sides[table.pk]) == 1
        }
        others = sides.filter(entry__in=followed.difference(entries)).exclude(table__in=chosen)
        if more := set(others.values_list("table", flat=True)):
            drawn = read_drawn(Table.objects.filter(pk__in=chosen | more, replaced_by=None))
        self._arrange(drawn, Round.objects.in_bulk({table.round_id for table in drawn.tables}))
        seated = {entry for sides in self.sides.values() for entry in sides}
        self.roster = read_lineups(event, seated.union(entries))

    def _arrange(self, drawn: Drawn, rounds: dict[int, Round]) -> None:
        self.results, self.matches, self.sides = drawn.results, drawn.matches, drawn.sides
        self.rounds = rounds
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
        for name in ("names", "missed_at"):
            vars(self).pop(name, None)

    @cached_property
    def stored_seedings(self) -> list[Seeding]:
        seedings = Seeding.objects.filter(entry__in=self.roster, replaced_by=None)
        return list(seedings.order_by("seed"))

    @cached_property
    def sanctions(self) -> list[Sanction]:
        return list(self.event.sanctions.filter(entry__in=self.roster, revoked_at=None))

    @cached_property
    def sitters(self) -> Sitters:
        return Sitters(self.event, self.roster, [one.match_id for one in self.all_matches()])

    @cached_property
    def names(self) -> dict[int, str]:
        return {entry: team.name for entry, team in self.roster.items()}

    def seedings(self, stage: Stage) -> list[Seeding]:
        return [seeding for seeding in self.stored_seedings if seeding.stage_id == stage.pk]

    def status_of(self, team: Lineup) -> Status:
        return team.status(self.missed_at.get(team.id))

    def all_matches(self) -> list[TableMatch]:
        return [played for matches in self.matches.values() for played in matches]

    def running(self) -> list[TableMatch]:
        return [played for played in self.all_matches() if played.match_id not in self.results]

    def running_in_lock_order(self) -> list[TableMatch]:
        """For writing to several. The sockets' writer locks in this order, so neither deadlocks."""
        return sorted(self.running(), key=lambda played: played.match_id)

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

    def parts_in(self, played: TableMatch) -> dict[int, SidePart[None]]:
        """What each entry did in a match. It is empty until the match has a result."""
        result = self.results.get(played.match_id)
        if result is None:
            return {}
        if result.pk in self._parts:
            return self._parts[result.pk]
        seats = played.match.sides
        account: list[SidePart[None]] = who_took_part(result, seats, were_called=played.were_called)
        parts = dict(zip(played.sides, account, strict=True))
        if result.pk:
            self._parts[result.pk] = parts
        return parts

    @cached_property
    def missed_at(self) -> dict[int, datetime]:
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


def result_for_formats(account: Collection[SidePart[None]], ended_ms: int = 0) -> facts.Result:
    """A result names seats, and a format knows only sides."""
    parts = {side.part for side in account}
    has_scores = any(part.has_played for part in parts)
    return facts.Result(
        tuple(side.place for side in account),
        tuple(side.score or 0 for side in account) if has_scores else (),
        void=Part.VOID in parts,
        ended_ms=ended_ms,
        called=Part.NOT_CALLED not in parts,
        left=tuple(at for at, side in enumerate(account) if side.part is Part.FORFEITED),
    )
