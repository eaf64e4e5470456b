"""A stage's standings as rows, group by group."""

from collections.abc import Sequence, Set
from dataclasses import dataclass

from django.urls import reverse

from frontend.pages.events.snapshots import Snapshot, kept
from tournaments.events.models import Stage
from tournaments.events.reads.lineups import Lineup
from tournaments.formats import facts, plan
from tournaments.formats.contract import POINTS, Standing, Tier
from tournaments.formats.figures import Figures, Written, label_of
from tournaments.formats.lines import Kind, Line
from tournaments.formats.wording import figure

RECENT_TABLES = 6
NO_RANK = "\N{EN DASH}"

TIER_REASONS = {
    Tier.STRUCK_OUT: "Someone who left early, before playing half of their tables, ranks below"
    " those who played on. Their results count for nobody, and they win nothing.",
    Tier.NEVER_PLAYED: "Someone who did not play ranks below everyone who did, and wins nothing."
    " A bye does not count as playing.",
    Tier.DISQUALIFIED: "Someone who is disqualified ranks last, and wins nothing.",
}
_LATER_STAGE_REASONS = TIER_REASONS | {
    Tier.STRUCK_OUT: "Someone who left this stage before playing half of its tables ranks below"
    " those who played on. Their results in it count for nobody.",
    Tier.NEVER_PLAYED: "Someone who did not play in this stage ranks below everyone who did."
    " A bye does not count as playing.",
}


@dataclass(frozen=True, slots=True, eq=False)
class StandingRow:
    stage: Stage
    team: Lineup
    standing: Standing
    position: int
    """In its group, from 1. Unlike a rank it is never shared, so a crosstable can refer to it."""
    qualifies: bool
    is_last_in: bool
    """The cut runs below this row."""
    figures: Written
    is_ranked: bool
    """False until a table of its group has a result, when a rank would say nothing."""
    deciding_seed: int | None
    """Where the cut ran between equals."""

    @property
    def entries(self) -> tuple[int, ...]:
        return (self.team.id,)

    @property
    def group(self) -> str:
        return self.standing.group

    @property
    def rank(self) -> int:
        return self.standing.group_rank or self.standing.rank

    @property
    def shown_rank(self) -> str:
        return str(self.rank) if self.is_ranked else NO_RANK

    @property
    def tier(self) -> Tier:
        return self.standing.tier

    @property
    def url(self) -> str:
        return reverse("event-rank", args=[self.stage.event_id, self.stage.number, self.team.id])

    @property
    def points(self) -> str:
        return self.figures.text(POINTS, self.standing.points) if has_points(self.stage) else ""

    @property
    def tiebreaks(self) -> list[str]:
        return [self.figures.text(key, value) for key, value in self.standing.tiebreaks]

    @property
    def deciders(self) -> list[str]:
        """The tie-breaks that part it from its neighbours, for where there is no room for all."""
        found = self.figures.deciders if self.is_ranked else ()
        return [
            f"{label_of(one.key)}: {self.figures.text(*one)}"
            for one in found
            if one.key != POINTS and not one.per_table
        ]

    @property
    def note(self) -> str:
        seed = self.deciding_seed
        at_cut = f"Seed {seed}: of those who are level, the higher seed goes on" if seed else ""
        return " · ".join(filter(None, (self.standing.note, at_cut)))

    @property
    def between_groups(self) -> list[str]:
        """The figures that rank it among those who have the same rank in other groups."""
        deciding = {one.key for one in self.figures.deciders if one.per_table}
        return [
            f"{label_of(key, per_table=True)}: {self.figures.text(key, value, per_table=True)}"
            for key, value in self.standing.per_table
            if key == POINTS or key in deciding
        ]

    @property
    def remark(self) -> str:
        """All that one short line can say, beside a rank, a name and points."""
        return " · ".join(filter(None, (self.standing.note, *self.deciders)))

    @property
    def recent(self) -> list[tuple[str, str]]:
        """Where there are no rounds to look through, the latest results stand beside the name."""
        lines = () if self.stage.format.has_rounds else self.standing.lines[-RECENT_TABLES:]
        return [(figure(line.points), tone_of(line)) for line in lines]


def has_points(stage: Stage) -> bool:
    return "scoring" in stage.format.fields


def tier_reasons(stage: Stage) -> dict[Tier, str]:
    """Whoever reached a later stage has played in the event, and can still win something."""
    return TIER_REASONS if stage.number == 1 else _LATER_STAGE_REASONS


def stage_name(stage: Stage) -> str:
    return f"stage {stage.number} ({stage.format.name})"


def tone_of(line: Line) -> str:
    """The class that colours a result."""
    if line.bonus:
        return "doubled"
    if line.won:
        return "won"
    return "lost" if line.against and not line.points else "even"


@kept
def standings_of(snapshot: Snapshot, stage: Stage) -> tuple[Standing, ...]:
    return stage.format.standings(snapshot.record.facts_of(stage))


@kept
def standing_rows(snapshot: Snapshot, stage: Stage) -> dict[int, StandingRow]:
    """By entry: each group in turn, best first."""
    record, standings = snapshot.record, standings_of(snapshot, stage)
    groups: dict[str, list[Standing]] = {}
    for standing in standings:
        groups.setdefault(standing.group, []).append(standing)
    through, figures, rows = _qualifiers(snapshot, stage), Figures(standings), {}
    seeds = _deciding_seeds(record.facts_of(stage), standings, through)
    for name in sorted(groups, key=lambda name: (len(name), name)):
        last_in = next((one for one in reversed(groups[name]) if one.entrant in through), None)
        is_ranked = stage.ended_at is not None or any(map(_has_result, groups[name]))
        for position, standing in enumerate(groups[name], 1):
            team = record.roster[standing.entrant]
            rows[team.id] = StandingRow(
                stage,
                team,
                standing,
                position,
                qualifies=is_ranked and team.id in through,
                is_last_in=is_ranked and standing is last_in,
                figures=figures.of(standing),
                is_ranked=is_ranked,
                deciding_seed=seeds.get(team.id),
            )
    return rows


def _deciding_seeds(
    stage: facts.Stage, standings: Sequence[Standing], through: Set[int]
) -> dict[int, int]:
    """By entry, of those who share a rank at the end, if only some of them go on."""
    if not stage.ended:
        return {}
    here = [row for row in standings if stage.by_id[row.entrant].present]
    split = {row.rank for row in standings if row.entrant in through}
    split &= {row.rank for row in here if row.entrant not in through}
    return {row.entrant: stage.by_id[row.entrant].seed for row in standings if row.rank in split}


def _has_result(standing: Standing) -> bool:
    return any(line.kind in (Kind.PLAYED, Kind.WALKOVER) for line in standing.lines)


def _qualifiers(snapshot: Snapshot, stage: Stage) -> set[int]:
    """Those who went on, or who would if the stage ended now."""
    record = snapshot.record
    if following := next((one for one in record.reached if one.number > stage.number), None):
        return {seeding.entry_id for seeding in record.seedings(following)}
    so_far = record.facts_of(stage)
    if not (so_far.settings.qualify and record.event.is_running):
        return set()
    return {entrant.id for entrant in plan.qualifiers(so_far)}
