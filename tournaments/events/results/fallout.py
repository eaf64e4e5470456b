"""What a changed result does to the tables and stages that were drawn from the old one."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from tournaments import clock
from tournaments.events.models import Event, Stage, Table, TableMatch
from tournaments.events.record import Record
from tournaments.formats import facts, plan
from tournaments.formats.verdict import is_decided
from tournaments.matches.models import LogEntry
from tournaments.matches.referee.entries import EntryKind
from tournaments.matches.referee.outcome import Source


@dataclass(frozen=True, slots=True)
class Fallout:
    started: Sequence[Table] = ()
    """Those of the tables at stake that make it a choice: replay them, or let them stand."""
    replaced: Sequence[Table] = ()
    taken_back: Sequence[Stage] = ()
    """Later stages whose field has to be chosen again."""


def assess(before: Record, after: Record, stage: Stage, *, replays: bool) -> Fallout:
    """For a result that has changed in `stage`. `replays` matters only if a table has started."""
    if after.event.status == Event.Status.CANCELLED:
        return Fallout()
    keys = stage.format.outdated(before.facts_of(stage), after.facts_of(stage))
    outdated = [table for table in after.tables[stage.pk] if table.key in keys]
    later = [one for one in after.reached if one.number > stage.number]
    later_tables = [table for one in later for table in after.tables[one.pk]]
    started, started_later = _started(after, outdated), _started(after, later_tables)

    def changes_cut(replaced: Sequence[Table]) -> bool:
        left = _without(after.facts_of(stage), replaced)
        if not later or wants_play(after, stage, left):
            return bool(later)
        seeded = [seeding.entry_id for seeding in after.seedings(later[0])]
        was, now = _qualifiers(before.facts_of(stage)), _qualifiers(left)
        if started_later:  # Seeds alone are no reason to replay a stage.
            return set(now) not in (set(was), set(seeded))
        return now not in (was, seeded)

    is_cut_at_stake = changes_cut(outdated)
    if started_later and is_cut_at_stake:
        started += started_later
        if not replays:
            return Fallout(started)
    stands = started and not replays
    replaced = _still_wrong(after, stage, outdated, started) if stands else outdated
    if (is_cut_at_stake or not started_later) and changes_cut(replaced):
        return Fallout(started, [*replaced, *later_tables], later)
    return Fallout(started, replaced)


def surplus_matches(record: Record, table: Table) -> list[TableMatch]:
    """Replays, play-offs and matches of a series that the results before them now make needless."""
    stage = record.facts_of(table.round.stage)
    drawn = next(one for one in stage.tables if one.key == table.key)
    for needed in range(1, len(drawn.matches)):
        if is_decided(stage.settings, replace(drawn, matches=drawn.matches[:needed])):
            return [one for one in record.matches[table.pk][needed:] if counts(record, one)]
    return []


def counts(record: Record, played: TableMatch) -> bool:
    """Whether it is on, or has a result other than a void."""
    result = record.results.get(played.match_id)
    return result is None or result.source != Source.VOID


def wants_play(record: Record, stage: Stage, supposed: facts.Stage) -> bool:
    return not stage.format.step(supposed, record.stage_ms(stage, clock.now())).over


def slots_of(stage: Stage, supposed: facts.Stage) -> dict[str, list[int | str]]:
    """By a bracket's table: each entry that is due there, or else where it is to come from."""
    return {
        box.key: [slot.entrant or slot.label for slot in box.slots]
        for section in stage.format.bracket(supposed)
        for column in section.columns
        for box in column.boxes
    }


def _started(record: Record, tables: Sequence[Table]) -> list[Table]:
    """The site cannot see a real board, so a match on one is taken to have started."""
    matches = [one for table in tables for one in record.matches[table.pk] if counts(record, one)]
    starts = LogEntry.objects.filter(
        match__in=[one.match_id for one in matches], kind=EntryKind.STARTED
    )
    begun = {*starts.values_list("match", flat=True), *record.results}
    at = {one.table_id for one in matches if one.match_id in begun or one.match.is_over_the_board}
    return [table for table in tables if table.pk in at]


def _still_wrong(
    record: Record, stage: Stage, outdated: Sequence[Table], standing: Collection[Table]
) -> list[Table]:
    """Of the tables that feed none of those that stand, those that would be drawn otherwise."""
    last = max(table.round.number for table in standing)
    free = [one for one in outdated if one not in standing and one.round.number >= last]
    due = slots_of(stage, _without(record.facts_of(stage), free))
    return [one for one in free if set(due.get(one.key, ())) != set(record.sides[one.pk])]


def _without(stage: facts.Stage, tables: Sequence[Table]) -> facts.Stage:
    keys = {table.key for table in tables}
    return replace(stage, tables=tuple(one for one in stage.tables if one.key not in keys))


def _qualifiers(stage: facts.Stage) -> list[int]:
    return [entrant.id for entrant in plan.qualifiers(stage)]
