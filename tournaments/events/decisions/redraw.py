"""What changed facts do to the tables and stages that were drawn from the old ones."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from tournaments.events.decisions.draft import Draft
from tournaments.events.decisions.history import is_latest
from tournaments.events.models import Stage, Table, TableMatch
from tournaments.events.reads.record import Record
from tournaments.formats import facts
from tournaments.formats.verdict import is_decided, judge
from tournaments.matches.listings import started_among


def redraw(draft: Draft, *, replays: bool) -> None:
    """`replays` matters only where play has begun at a table that is now wrong."""
    settled = _settled_tables(draft)
    for stage in draft.reached:
        is_known = stage.starts_at and stage in draft.before.reached
        if is_known and not (stage in draft.taken_back or draft.has_open_field(stage)):
            later = [one for one in draft.reached if one.number > stage.number]
            if later and not settled.isdisjoint(draft.tables[later[0].pk]):
                later = []
            if draft.before.facts_of(stage) != draft.facts_of(stage):
                _follow(draft, stage, later, settled, replays=replays)


def _settled_tables(draft: Draft) -> set[Table]:
    """Those that are brought back, and those that stood before the decision that is undone.

    With nothing decided since, the facts are again those under which they stood.
    """
    undone, settled = draft.undoes, set(draft.restored)
    if undone and undone.last_table and not undone.undoes_id and is_latest(undone):
        every = (table for tables in draft.tables.values() for table in tables)
        settled.update(table for table in every if table.pk <= undone.last_table)
    return settled


def _follow(
    draft: Draft, stage: Stage, later: Sequence[Stage], settled: set[Table], *, replays: bool
) -> None:
    keys = set(stage.format.outdated(draft.before.facts_of(stage), draft.facts_of(stage)))
    outdated = [t for t in draft.tables[stage.pk] if t.key in keys and t not in settled]
    started = begun(draft, outdated)
    started_later = begun(draft, [table for one in later for table in draft.tables[one.pk]])

    def changes_cut(replaced: Sequence[Table]) -> bool:
        left = without(draft.facts_of(stage), replaced)
        if not later or wants_more_play(draft, stage, left):
            return bool(later)
        if draft.has_open_field(later[0]):
            return False
        seeded = [seeding.entry_id for seeding in draft.seedings(later[0])]
        was, now = draft.before.qualifiers(stage), draft.qualifiers(stage, left)
        if started_later:  # Seeds alone are no reason to replay a stage.
            return set(now) not in (set(was), set(seeded))
        return now not in (was, seeded)

    is_cut_at_stake = changes_cut(outdated)
    if is_cut_at_stake:
        started += started_later
    draft.in_question += started
    if started_later and is_cut_at_stake and not replays:
        return
    if started and not replays:
        outdated = _still_wrong(draft, stage, outdated, started)
    takes_back = (is_cut_at_stake or not started_later) and changes_cut(outdated)
    draft.set_aside(outdated)
    if takes_back:
        draft.take_back(later)


def wants_more_play(draft: Draft, stage: Stage, supposed: facts.Stage) -> bool:
    """For a stage that has ended. Only what the decision itself brings about can reopen it."""
    step = draft.step_of(stage, supposed)
    if step.over:
        return False
    was = draft.before.step_of(stage)
    lost_tables = len(supposed.tables) < len(draft.before.facts_of(stage).tables)
    return was.over or lost_tables or step.openings != was.openings


def surplus_matches(draft: Draft, table: Table) -> list[TableMatch]:
    """Replays, play-offs and matches of a series that the results before them now make needless."""
    stage = draft.facts_of(table.round.stage)
    drawn = next(one for one in stage.tables if one.key == table.key)
    for needed, match in enumerate(drawn.matches[1:], start=1):
        earlier = replace(drawn, matches=drawn.matches[:needed])
        wanted = judge(stage, earlier).wanted
        # A match that was played is not struck out only because someone has left since.
        is_needless = wanted is None and is_decided(stage.settings, earlier)
        is_for_another_tie = (
            match.playoff
            and match.result is None
            and not (wanted and wanted.playoff and set(wanted.sides) == set(match.sides))
        )
        if is_needless or is_for_another_tie:
            return [one for one in draft.matches[table.pk][needed:] if draft.counts(one)]
    return []


def strike(draft: Draft, surplus: Sequence[TableMatch]) -> None:
    draft.void(surplus, "After a referee's decision, this match is not needed.")
    draft.notes += [f"{played.title} is not needed, and becomes void." for played in surplus]


def begun(draft: Draft, tables: Sequence[Table]) -> list[Table]:
    """The site cannot see a real board, so a match on one is taken to have begun."""
    matches = [one for table in tables for one in draft.matches[table.pk] if draft.counts(one)]
    under_way = set(started_matches(draft, matches))
    at = {one.table_id for one in matches if one in under_way or one.match_id in draft.results}
    return [table for table in tables if table.pk in at]


def started_matches(record: Record, matches: Sequence[TableMatch]) -> list[TableMatch]:
    if record.event.is_over_the_board or not matches:
        return list(matches)
    started = started_among(played.match_id for played in matches)
    return [played for played in matches if played.match_id in started]


def slots_of(stage: Stage, supposed: facts.Stage) -> dict[str, list[int | str]]:
    """By a bracket's table: each entry that is due there, or else where it is to come from."""
    return {
        box.key: [slot.entrant or slot.label for slot in box.slots]
        for box in stage.format.boxes(supposed)
    }


def without(stage: facts.Stage, tables: Collection[Table]) -> facts.Stage:
    keys = {table.key for table in tables}
    return replace(stage, tables=tuple(one for one in stage.tables if one.key not in keys))


def _still_wrong(
    record: Record, stage: Stage, outdated: Sequence[Table], standing: Collection[Table]
) -> list[Table]:
    """Of the tables that feed none of those that stand, those that would be drawn otherwise."""
    last = max(table.round.number for table in standing)
    free = [one for one in outdated if one not in standing and one.round.number >= last]
    due = slots_of(stage, without(record.facts_of(stage), free))
    return [one for one in free if set(due.get(one.key, ())) != set(record.sides[one.pk])]
