"""Works an event's view out from its whole record. It reads no clock, and knows no viewer."""

from collections import Counter, defaultdict
from collections.abc import Sequence, Set
from typing import NamedTuple

from tournaments.events.models import Event, Stage
from tournaments.events.reads.bracket import Bracket, awaited, bracket_of, onward_of
from tournaments.events.reads.lineups import waitlist_of
from tournaments.events.reads.record import Record
from tournaments.events.reads.stored import (
    EXPORTED_DECIMALS,
    DrawnRound,
    Overall,
    Placement,
    Playing,
    StageProgress,
    Summary,
)
from tournaments.events.reads.waiting import not_begun
from tournaments.formats import facts
from tournaments.formats.contract import Standing, Tier
from tournaments.formats.facts import Status
from tournaments.formats.figures import Figures
from tournaments.formats.registry import standings_of
from tournaments.formats.score_lines import Kind


class Derived(NamedTuple):
    summary: Summary
    brackets: list[Bracket]
    placements: list[dict[int, Placement]]
    """For each stage, by entry: each group in turn, best first."""
    in_event: dict[int, int]
    """By entry: its position in the whole event, from 0."""


def derive(record: Record) -> Derived:
    event = record.event
    brackets = [bracket_of(record.facts_of(stage)) for stage in record.stages]
    placements = [_placements(record, *one) for one in zip(record.stages, brackets, strict=True)]
    stages = [_progress(record, *one) for one in zip(record.stages, placements, strict=True)]
    ranks = record.final_ranks()
    last = _rank_overall(record, placements, ranks)
    finishers = [
        entry for entry in ranks if entry in last and event.status == Event.Status.FINISHED
    ]
    if finishers and len(stages) == 1:
        rows = (one.standing for one in placements[0].values())
        stages[0].is_final_table = all(
            not row.group and ranks.get(row.entrant) == row.rank for row in rows
        )
    away = (team for team in record.roster.values() if record.status_of(team) is Status.AWAY)
    summary = Summary(
        record.milestones,
        entrants=len(record.roster),
        waitlist=waitlist_of(event).count(),
        stages=stages,
        missed_at={one.id: at for one in away if (at := record.missed_at.get(one.id))},
        keeps_other_ranks=event.keeps_ranks and ranks != record.todays_ranks(),
        finishers=len(finishers),
    )
    in_order = (entry for entry in dict.fromkeys([*ranks, *record.roster]) if entry in last)
    return Derived(summary, brackets, placements, {e: at for at, e in enumerate(in_order)})


def _placements(record: Record, stage: Stage, bracket: Bracket) -> dict[int, Placement]:
    held = record.facts_of(stage)
    standings, comparisons = standings_of(held), stage.format.comparisons(held)
    shown, exported = Figures(standings), Figures(standings, EXPORTED_DECIMALS)
    is_cut = record.event.is_running or stage.number < record.current.number
    through = record.going_on(stage) if is_cut and held.settings.qualify else set()
    split = _split_at_cut(held, standings, through)
    is_followed = any(record.is_drawn(one) for one in record.reached if one.number > stage.number)
    onward, due = onward_of(held, bracket), awaited(bracket)
    playing = {
        side: Playing(table.key, table.round, table.sides)
        for table in held.tables
        if any(match.result is None for match in table.matches)
        for side in table.sides
    }
    groups: dict[str, list[Standing]] = defaultdict(list)
    for row in standings:
        groups[row.group].append(row)
    placements = {}
    for name in sorted(groups, key=lambda name: (len(name), name)):
        is_ranked = stage.ended_at is not None or any(map(_has_result, groups[name]))
        qualified = [row for row in groups[name] if is_ranked and row.entrant in through]
        for position, row in enumerate(groups[name], 1):
            entry = row.entrant
            qualifies = is_ranked and entry in through
            is_above_cut = bool(qualified) and row.rank < qualified[-1].rank
            placements[entry] = Placement(
                row,
                held.by_id[entry].seed,
                position,
                is_ranked,
                qualifies,
                is_last_in=qualifies and row is qualified[-1],
                is_cut_by_seed=row.rank in split,
                is_passed_over=is_followed and is_above_cut and not qualifies,
                is_present=held.by_id[entry].present,
                is_still_in=not bracket.sections or entry in due or entry in playing,
                shown=shown.of(row),
                exported=exported.of(row),
                comparisons=comparisons[entry],
                onward=onward.get(entry, {}),
                playing=playing.get(entry),
            )
    return placements


def _has_result(standing: Standing) -> bool:
    return any(line.kind in (Kind.PLAYED, Kind.WALKOVER) for line in standing.lines)


def _split_at_cut(stage: facts.Stage, standings: Sequence[Standing], through: Set[int]) -> set[int]:
    """The ranks that several share at the end, of whom only some go on."""
    if not stage.ended:
        return set()
    here = [row for row in standings if stage.by_id[row.entrant].present]
    split = {row.rank for row in standings if row.entrant in through}
    return split & {row.rank for row in here if row.entrant not in through}


def _rank_overall(
    record: Record, placements: Sequence[dict[int, Placement]], ranks: dict[int, int]
) -> Set[int]:
    """Gives each entry's last placement its `overall`, and says who has one."""
    earlier: dict[int, tuple[int, int]] = {}
    for number, by_entry in enumerate(placements, 1):
        for entry, placement in by_entry.items():
            earned = record.earned_ranks.get(entry)
            if earned and earned.stage_index + 1 == number:
                has_missed = placement.standing.tier is Tier.NEVER_PLAYED
                before = earlier.get(entry) if has_missed else None
                placement.overall = Overall(ranks.get(entry), earned.tier, before)
            earlier[entry] = number, placement.standing.rank
    return record.earned_ranks.keys()


def _progress(record: Record, stage: Stage, placements: dict[int, Placement]) -> StageProgress:
    held, tables = record.facts_of(stage), record.tables[stage.pk]
    has_rounds = stage.format.has_rounds
    running = [played for played in record.running() if played.table.round.stage_id == stage.pk]
    by_round = Counter(table.round for table in tables if has_rounds)
    rounds = [
        DrawnRound(one.pk, one.number, one.name, one.drawn_at, count)
        for one, count in by_round.items()
    ]
    lengths = (len(one.standing.lines) + bool(one.playing) for one in placements.values())
    return StageProgress(
        groups=list(Counter(one.standing.group for one in placements.values()).items()),
        planned_rounds=stage.format.planned_rounds(held),
        rounds_drawn=held.rounds_drawn,
        rounds=sorted(rounds, key=lambda one: one.number),
        tables=len(tables),
        is_knockout=bool(tables and tables[-1].advance),
        most_played=max(lengths, default=0),
        live=sorted({played.table_id for played in running}, reverse=not has_rounds),
        waiting=len(not_begun(running)),
        takes_more_rounds=not stage.is_stopped
        and stage.format.most_rounds(held) > max(1, held.rounds_drawn),
        played_rounds=record.played_rounds(stage),
    )
