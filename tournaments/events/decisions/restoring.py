"""Brings back the results, tables and stages that an undone decision had struck out."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any

from tournaments.core import clock
from tournaments.events.decisions import redraw
from tournaments.events.decisions.draft import Draft
from tournaments.events.decisions.history import is_latest
from tournaments.events.decisions.rewinding import drawn_since
from tournaments.events.models import Decision, Stage, Table
from tournaments.events.reads.drawn import Drawn, read_drawn
from tournaments.events.reads.scoresheets import outcome_in
from tournaments.formats.facts import Status
from tournaments.matches.models import Result

_WHY = "The decision that struck it out was undone."


def kept_ranks(undone: Decision | None) -> dict[str, Any] | None:
    """Those of an earlier release, if the undone decision replaced them and they fit again."""
    kept: dict[str, Any] | None = undone.former.get("ranks") if undone else None
    return kept if undone and kept and is_latest(undone) else None


def give_back_results(
    draft: Draft, undone: Decision, tables: Sequence[Table] | None = None
) -> None:
    """At these tables or at any. A match that has had another result since keeps that one."""
    keys = draft.sides if tables is None else {table.pk for table in tables}
    matches = {played.match_id: played for key in keys for played in draft.matches[key]}
    changed = {}
    for result in Result.objects.filter(pk__in=undone.voided).order_by("match"):
        played = matches.get(result.match_id)
        if played and not draft.counts(played):
            draft.rule(played, outcome_in(result), _WHY)
            changed[played.table_id] = played.table
    for table in changed.values():
        redraw.strike(draft, redraw.surplus_matches(draft, table))


def restore(draft: Draft, undone: Decision) -> None:
    """Whatever was drawn in their place makes way for them."""
    drawn = read_drawn(undone.replaced_tables.all())
    for table in drawn.tables:
        table.round = draft.rounds[table.round_id]
    fits_anyway = is_latest(undone)
    for stage in draft.stages:
        tables = [table for table in drawn.tables if table.round.stage_id == stage.pk]
        if str(stage.pk) not in undone.stage_starts:
            _restore_tables(draft, undone, drawn, tables, fits_anyway=fits_anyway)
        elif not _restore_stage(draft, undone, drawn, stage, tables, fits_anyway=fits_anyway):
            break
    if fits_anyway and draft.allows_pausing:
        _pause_again(draft, undone)


def _pause_again(draft: Draft, undone: Decision) -> None:
    entries = (draft.roster[entry].entry for entry in undone.former.get("paused", ()))
    draft.change([one for one in entries if one.status == Status.PRESENT], status=Status.AWAY)


def _restore_tables(
    draft: Draft, undone: Decision, drawn: Drawn, tables: Sequence[Table], *, fits_anyway: bool
) -> None:
    if not tables or not (stage := draft.stages[tables[0].round.stage.number - 1]).starts_at:
        return
    if not tables[0].advance:
        first = tables[0].round.number
        since = [table for table in draft.tables[stage.pk] if table.round.number >= first]
        if fits_anyway and (_has_results(undone, tables) or undone.kind == Decision.Kind.FINISH):
            _swap(draft, undone, drawn, since, tables)
        return
    for table in tables:
        there = [one for one in draft.tables[stage.pk] if one.key == table.key]
        is_same = [set(draft.sides[one.pk]) for one in there] == [set(drawn.sides[table.pk])]
        if is_same and not _has_results(undone, [table]):
            continue
        if fits_anyway or _fits(draft, stage, table, drawn.sides[table.pk]):
            _swap(draft, undone, drawn, there, [table])
    _close_feeders(draft, undone, stage)


def _close_feeders(draft: Draft, undone: Decision, stage: Stage) -> None:
    """Stops the matches that were opened only because a later table was set aside."""
    decided_at = undone.logged_as.created_at if undone.logged_as else clock.now()
    facts = draft.facts_of(stage)
    idle = (replace(t, matches=tuple(one for one in t.matches if one.result)) for t in facts.tables)
    step = draft.step_of(stage, replace(facts, tables=tuple(idle)))
    wanted = {opening.table for opening in step.openings}
    tables = (table for table in draft.tables[stage.pk] if table.key not in wanted)
    on = [one for t in tables for one in draft.matches[t.pk] if one.match_id not in draft.results]
    redraw.strike(draft, [one for one in on if one.match.created_at >= decided_at])


def _fits(draft: Draft, stage: Stage, table: Table, sides: Sequence[int]) -> bool:
    """Whether the bracket sends the same entrants there. They may have left since."""
    onward = [one for one in draft.tables[stage.pk] if one.round.number >= table.round.number]
    facts = redraw.without(draft.facts_of(stage), onward)
    entrants = (
        replace(one, status=Status.PRESENT) if one.id in sides else one for one in facts.entrants
    )
    due = redraw.slots_of(stage, replace(facts, entrants=tuple(entrants)))
    return set(due.get(table.key, ())) == set(sides)


def _restore_stage(
    draft: Draft,
    undone: Decision,
    drawn: Drawn,
    stage: Stage,
    tables: Sequence[Table],
    *,
    fits_anyway: bool,
) -> bool:
    earlier = draft.stages[stage.number - 2]
    seedings = list(undone.replaced_seedings.filter(stage=stage).order_by("seed"))
    field = {seeding.entry_id for seeding in seedings}
    closed = undone.former.get("closings", {}).get(str(earlier.pk))
    # Its field was fixed by its first draw, or by its end where too few were left for a table.
    was_fixed = tables or (fits_anyway and closed)
    if not (was_fixed and earlier.starts_at):
        return False
    there = draft.tables[earlier.pk]
    if fits_anyway and set(there).isdisjoint(drawn_since(draft, undone)):
        # It had ended with these tables, even if one that was left to stand lacks a match.
        redraw.strike(draft, [one for one in draft.running() if one.table in there])
    elif not draft.step_of(earlier).over:
        return False
    if not (fits_anyway or field == set(draft.qualifiers(earlier))):
        return False
    is_same = field == {seeding.entry_id for seeding in draft.seedings(stage)}
    if is_same and draft.tables[stage.pk] and not _has_results(undone, tables):
        return False
    statuses = {one.id: one.status for one in draft.facts_of(earlier).entrants}
    statuses |= dict.fromkeys(field, Status.PRESENT)
    if fits_anyway and closed:
        statuses |= {int(entry): Status(status) for entry, status in closed.items() if status}
    since = [one for one in draft.reached if one.number >= stage.number]
    draft.in_question += redraw.begun(draft, [t for one in since for t in draft.tables[one.pk]])
    draft.take_back(since)
    for status in Status:
        alike = [one for one in draft.seedings(earlier) if statuses[one.entry_id] is status]
        draft.change(alike, closing_status=status)
    draft.change([earlier], ended_at=earlier.ended_at or clock.now(), break_ends_at=None, waits=[])
    draft.change([stage], starts_at=datetime.fromisoformat(undone.stage_starts[str(stage.pk)]))
    draft.stored_seedings += seedings
    draft.change(seedings, replaced_by=None)
    if tables:
        _swap(draft, undone, drawn, [], tables)
    else:
        draft.change([stage], ended_at=clock.now())
    return True


def _swap(
    draft: Draft, undone: Decision, drawn: Drawn, going: Sequence[Table], coming: Sequence[Table]
) -> None:
    draft.in_question += redraw.begun(draft, going)
    draft.set_aside(going)
    draft.results |= {key: one for key, one in drawn.results.items() if key not in draft.results}
    for table in coming:
        draft.sides[table.pk] = drawn.sides[table.pk]
        draft.matches[table.pk] = drawn.matches[table.pk]
    key = coming[0].round.stage_id
    draft.tables[key] = sorted([*draft.tables[key], *coming], key=lambda table: table.pk)
    draft.restored += coming
    draft.change(coming, replaced_by=None)
    give_back_results(draft, undone, coming)


def _has_results(undone: Decision, tables: Sequence[Table]) -> bool:
    return Result.objects.filter(pk__in=undone.voided, match__at_table__table__in=tables).exists()
