"""Stored standings as rows with names, for a stage or for the whole event."""

from dataclasses import dataclass

from django.db.models import QuerySet

from tournaments.events.models import Stage, StoredStanding
from tournaments.events.reads.lineups import Lineup, read_lineups
from tournaments.events.reads.stored import Placement, decode
from tournaments.events.reads.view import EventView
from tournaments.formats.contract import POINTS, Standing, Tier
from tournaments.formats.figures import Written, label_of
from tournaments.formats.score_lines import ScoreLine
from tournaments.language import figure, ordinal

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
    placement: Placement

    @property
    def standing(self) -> Standing:
        return self.placement.standing

    @property
    def is_ranked(self) -> bool:
        return self.placement.is_ranked

    @property
    def is_last_in(self) -> bool:
        return self.placement.is_last_in

    @property
    def figures(self) -> Written:
        return self.placement.shown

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
        return self.stage.rank_url(self.team.id)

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
        seed = self.placement.seed if self.placement.is_cut_by_seed else None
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


@dataclass(frozen=True, slots=True, eq=False)
class FinalRow:
    """A finished event's own rank, which is not always that of its last stage."""

    rank: int
    tier: Tier
    last: StandingRow
    """In the last stage that they reached."""
    place: str
    """Such as "2nd in Group A, stage 1 (Round robin)"."""

    @property
    def team(self) -> Lineup:
        return self.last.team

    @property
    def group(self) -> str:
        """Empty, since all groups are ranked together."""
        return ""

    @property
    def shown_rank(self) -> str:
        return str(self.rank)

    @property
    def remark(self) -> str:
        return " · ".join(filter(None, (self.place, *self.details)))

    @property
    def details(self) -> list[str]:
        last = self.last
        points = f"{last.points} point{'' if last.points == '1' else 's'}" if last.points else ""
        return list(filter(None, (points, *self.deciders, last.note)))

    @property
    def deciders(self) -> list[str]:
        return [*self.last.deciders, *self.last.between_groups]


def has_points(stage: Stage) -> bool:
    return "scoring" in stage.format.fields


def tier_reasons(stage: Stage) -> dict[Tier, str]:
    """Whoever reached a later stage has played in the event, and can still win something."""
    return TIER_REASONS if stage.number == 1 else _LATER_STAGE_REASONS


def stage_name(stage: Stage) -> str:
    return f"stage {stage.number} ({stage.format.name})"


def tone_of(line: ScoreLine) -> str:
    """The class that colours a result."""
    if line.bonus:
        return "doubled"
    if line.won:
        return "won"
    return "lost" if line.against and not line.points else "even"


def read_rows(view: EventView, stored: QuerySet[StoredStanding]) -> list[StandingRow]:
    """In the order of `stored`, less those whose entry has gone since."""
    found = list(stored.values_list("stage", "entry", "placement"))
    teams = read_lineups(view.event, [entry for _, entry, _ in found])
    return [
        StandingRow(view.stages[number - 1], teams[entry], decode(placement, Placement))
        for number, entry, placement in found
        if entry in teams
    ]


def final_row(view: EventView, last: StandingRow) -> FinalRow | None:
    """There is none until the event is finished."""
    overall = last.placement.overall
    if not (view.summary.finishers and overall and overall.rank):
        return None
    stage = stage_name(last.stage) if len(view.stages) > 1 else ""
    where = ", ".join(filter(None, (last.group, stage)))
    place = f"{ordinal(last.rank)} in {where}" if where else ""
    if overall.before:  # Of those who missed a stage, the one before it decides.
        number, rank = overall.before
        place += f", after being {ordinal(rank)} in stage {number}"
    return FinalRow(overall.rank, overall.tier, last, place)


def read_final_rows(view: EventView, stored: QuerySet[StoredStanding]) -> list[FinalRow]:
    return [final for row in read_rows(view, stored) if (final := final_row(view, row))]
