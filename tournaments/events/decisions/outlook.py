"""How a draft's event would go on by itself, if nobody had anything left to play."""

from dataclasses import replace

from tournaments.core import clock
from tournaments.events.decisions.draft import Draft
from tournaments.events.reads import timetable
from tournaments.events.reads.record import Record, struck_off_last
from tournaments.formats import facts, plan
from tournaments.formats.rehearsal import Rehearsal


def ending_of(record: Record) -> list[facts.Stage] | None:
    """Every stage as it would end, after any byes and walkovers. None if there is more to play."""
    stages = [record.facts_of(stage) for stage in record.reached]
    if record.event.is_over or record.current.is_stopped:
        return [replace(stage, ended=True) for stage in stages]
    if record.running():
        return None
    now_ms = record.stage_ms(record.current, clock.now())
    for following in [*record.stages[len(stages) :], None]:
        rehearsal = Rehearsal(stages[-1])
        rehearsal.now_ms, now_ms = now_ms, 0
        if not rehearsal.advance().over:
            return None
        stages[-1] = rehearsal.stage
        if following:
            settings = plan.read_settings(following.settings)
            stages.append(facts.Stage(settings, plan.qualifiers(stages[-1], settings)))
            if following.is_stopped:  # The event was finished early there, and that holds.
                return [replace(stage, ended=True) for stage in stages]
    return stages


def stages_after(draft: Draft) -> list[facts.Stage]:
    """As the decision leaves them. One that it reopens with nothing to play ends again at once."""
    *earlier, last = (draft.facts_of(stage) for stage in draft.reached)
    stage = draft.current
    if draft.is_reopened and not draft.pause and (step := draft.step_of(stage)).over:
        break_ends_at = stage.break_ends_at or timetable.next_round_at(draft, stage)
        if not step.unless_they_return or break_ends_at <= clock.now():
            last = last.as_ended()
    return [*earlier, last]


def ranks_at(record: Record, ending: list[facts.Stage]) -> list[plan.FinalRank]:
    """As they would be stored, best first."""
    rows = {row.entrant: row for row in plan.final_ranks(ending)}
    ranks = struck_off_last({record.roster[entry].entry: row.rank for entry, row in rows.items()})
    return [replace(rows[entry], rank=rank) for entry, rank in ranks.items()]
