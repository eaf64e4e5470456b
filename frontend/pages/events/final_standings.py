"""A finished event's own ranks, which are not always those of its last stage."""

from dataclasses import dataclass

from frontend.pages.events.snapshots import Snapshot, kept
from frontend.pages.events.standings import StandingRow, stage_name, standing_rows
from tournaments.events.models import Event, Stage
from tournaments.events.reads.lineups import Lineup
from tournaments.formats.contract import Tier
from tournaments.formats.wording import ordinal


@dataclass(frozen=True, slots=True, eq=False)
class FinalRow:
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
    def entries(self) -> tuple[int, ...]:
        return self.last.entries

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


@kept
def final_rows(snapshot: Snapshot) -> dict[int, FinalRow]:
    """By entry, best first. There are none until the event is finished."""
    record = snapshot.record
    if record.event.status != Event.Status.FINISHED:
        return {}
    latest: dict[int, StandingRow] = {}
    places: dict[int, str] = {}
    for stage in record.reached:
        for entry, row in standing_rows(snapshot, stage).items():
            # Of those who missed a stage, the one before it decides.
            before = ""
            if row.tier is Tier.NEVER_PLAYED and (earlier := latest.get(entry)):
                rank = ordinal(earlier.standing.rank)
                before = f", after being {rank} in stage {earlier.stage.number}"
            latest[entry], places[entry] = row, _place(snapshot, row) + before
    return {
        entry: FinalRow(rank, record.earned_ranks[entry].tier, latest[entry], places[entry])
        for entry, rank in record.final_ranks().items()
        if entry in latest
    }


def _place(snapshot: Snapshot, row: StandingRow) -> str:
    stage = stage_name(row.stage) if len(snapshot.record.stages) > 1 else ""
    where = ", ".join(filter(None, (row.group, stage)))
    return f"{ordinal(row.rank)} in {where}" if where else ""


@kept
def is_final_table(snapshot: Snapshot, stage: Stage) -> bool:
    """Whether a stage's standings, as they are shown, are those of the whole event."""
    if len(snapshot.record.stages) > 1 or not (final := final_rows(snapshot)):
        return False
    rows = standing_rows(snapshot, stage).items()
    return all(
        not row.group and entry in final and final[entry].rank == row.rank for entry, row in rows
    )


@kept
def keeps_other_ranks(snapshot: Snapshot) -> bool:
    """Whether the event was ranked by earlier rules, and today's would rank it otherwise."""
    record = snapshot.record
    return record.event.keeps_ranks and record.final_ranks() != record.todays_ranks()
