"""How an event's tables stand: their live results, with what the stored standings made of them."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from django.db.models import QuerySet

from tournaments.events.models import Event, Stage, Table, TableMatch
from tournaments.events.reads.excerpt import Excerpt
from tournaments.events.reads.handovers import Handovers
from tournaments.events.reads.lineups import Lineup
from tournaments.events.reads.stored import Onward, Placement
from tournaments.events.reads.view import EventView
from tournaments.formats import facts
from tournaments.formats.score_lines import ScoreLine
from tournaments.formats.verdict import Verdict, judge
from tournaments.matches.placings import Placing, placings


@dataclass(frozen=True, slots=True)
class JudgedTable:
    excerpt: Excerpt
    table: Table
    drawn: facts.Table
    verdict: Verdict
    lineups: dict[int, list[Lineup]]
    """By entry: those who sat for it here, in the order of play."""
    lines: dict[int, ScoreLine]
    """By entry: what it earned here, once the standings have that."""
    onward: dict[int, Onward]
    """By entry, in a bracket."""

    @property
    def matches(self) -> list[TableMatch]:
        return self.excerpt.matches.get(self.table.pk, [])

    @property
    def has_ended(self) -> bool:
        """A table that lacks a match has ended too, once a later draw rests on it."""
        return self.verdict.decided or (not self.verdict.running and bool(self.lines))


def tables_of(stage: Stage) -> QuerySet[Table]:
    """In the order of drawing."""
    return Table.objects.filter(round__stage=stage, replaced_by=None).order_by("pk")


def running_matches(event: Event) -> QuerySet[TableMatch]:
    drawn = TableMatch.objects.filter(table__round__stage__event=event, table__replaced_by=None)
    return drawn.filter(match__ended_at=None)


def read_tables(
    view: EventView, stage: Stage, ids: Collection[int], excerpt: Excerpt | None = None
) -> list[JudgedTable]:
    """In the order of `ids`. An `excerpt` that has them saves reading them again."""
    if not ids:
        return []
    excerpt = excerpt or Excerpt(view.event, tables=ids)
    entries = {entry for table in ids for entry in excerpt.sides.get(table, ())}
    return judge_tables(excerpt, stage, ids, view.placements(stage, entries))


def judge_tables(
    excerpt: Excerpt, stage: Stage, ids: Collection[int], placements: Mapping[int, Placement]
) -> list[JudgedTable]:
    held, handovers, judged = excerpt.facts_of(stage), Handovers(excerpt), {}
    chosen = set(ids)
    for table, drawn in zip(excerpt.tables[stage.pk], held.tables, strict=True):
        if table.pk in chosen:
            rows = {side: placements[side] for side in drawn.sides if side in placements}
            lines = ((side, line) for side, row in rows.items() for line in row.standing.lines)
            judged[table.pk] = JudgedTable(
                excerpt,
                table,
                drawn,
                judge(held, drawn),
                {side: handovers.lineups_at(table, side) for side in drawn.sides},
                {side: line for side, line in lines if line.table == drawn.key},
                {
                    side: row.onward[drawn.key]
                    for side, row in rows.items()
                    if drawn.key in row.onward
                },
            )
    return [judged[table] for table in ids if table in judged]


def placings_in(excerpt: Excerpt, played: TableMatch) -> dict[int, Placing[None]]:
    """By entry. It is empty until the match has a result."""
    if (result := excerpt.results.get(played.match_id)) is None:
        return {}
    return dict(zip(played.sides, placings(result, played.match.sides), strict=True))
