"""A stage's standings as rows, group by group."""

from dataclasses import dataclass

from django.urls import reverse

from frontend.pages.events.snapshots import Snapshot, kept
from tournaments.events.entrants.roster import Lineup
from tournaments.events.models import Stage
from tournaments.formats import plan
from tournaments.formats.contract import Line, Standing
from tournaments.formats.wording import figure

RECENT_TABLES = 6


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
    def url(self) -> str:
        return reverse("event-rank", args=[self.stage.event_id, self.stage.number, self.team.id])

    @property
    def points(self) -> str:
        return figure(self.standing.points) if has_points(self.stage) else ""

    @property
    def tiebreaks(self) -> list[str]:
        return [figure(value) for _, value in self.standing.tiebreaks]

    @property
    def recent(self) -> list[tuple[str, str]]:
        """Where there are no rounds to look through, the latest results stand beside the name."""
        lines = () if self.stage.format.has_rounds else self.standing.lines[-RECENT_TABLES:]
        return [(figure(line.points), tone_of(line)) for line in lines]


def has_points(stage: Stage) -> bool:
    return "scoring" in stage.format.fields


def tone_of(line: Line) -> str:
    """The class that colours a result."""
    if line.bonus:
        return "doubled"
    if line.won:
        return "won"
    return "lost" if line.against and not line.points else "even"


@kept
def standing_rows(snapshot: Snapshot, stage: Stage) -> dict[int, StandingRow]:
    """By entry: each group in turn, best first."""
    record = snapshot.record
    groups: dict[str, list[Standing]] = {}
    for standing in stage.format.standings(record.facts_of(stage)):
        groups.setdefault(standing.group, []).append(standing)
    through, rows = _qualifiers(snapshot, stage), {}
    for name in sorted(groups, key=lambda name: (len(name), name)):
        last_in = next((one for one in reversed(groups[name]) if one.entrant in through), None)
        for position, standing in enumerate(groups[name], 1):
            team = record.roster[standing.entrant]
            rows[team.id] = StandingRow(
                stage, team, standing, position, team.id in through, standing is last_in
            )
    return rows


def _qualifiers(snapshot: Snapshot, stage: Stage) -> set[int]:
    """Those who went on, or who would if the stage ended now."""
    record = snapshot.record
    if following := next((one for one in record.reached if one.number > stage.number), None):
        return {seeding.entry_id for seeding in record.seedings(following)}
    facts = record.facts_of(stage)
    if not (facts.settings.qualify and record.event.is_running):
        return set()
    return {entrant.id for entrant in plan.qualifiers(facts)}
