"""What the event page shows one viewer, all of it worked out from one `Record`."""

from collections.abc import Mapping
from functools import cached_property, partial

from frontend.pages.events.bracket import awaited, boxes
from frontend.pages.events.crowds import crowds_snapshot_of
from frontend.pages.events.final_standings import keeps_other_ranks
from frontend.pages.events.sitters import as_credited
from frontend.pages.events.snapshots import Snapshot, kept, lagging_snapshot_of, snapshot_of
from tournaments.events.models import Entry, Event, Stage
from tournaments.events.reads.lineups import Lineup, read_pending
from tournaments.events.wording import span
from tournaments.formats.contract import Tier
from tournaments.formats.facts import Status
from tournaments.formats.wording import counted
from tournaments.players.models import Player

PODIUM_RANKS = 3
MOST_ON_A_STEP = 4


class Overview:
    """`asked` is the query string, which may name an `invitation`."""

    def __init__(
        self,
        event: Event,
        viewer: Player | None,
        asked: Mapping[str, object],
        *,
        may_lag: bool = False,
        may_lag_in_a_crowd: bool = False,
    ) -> None:
        self.event, self.viewer, self._asked = event, viewer, asked
        lagging = lagging_snapshot_of(event) if may_lag else None
        make_do = partial(crowds_snapshot_of, event, viewer) if may_lag_in_a_crowd else None
        self.snapshot, self.lags = lagging or snapshot_of(event.pk, make_do), lagging is not None
        self.record = self.snapshot.record
        self.teams = list(self.record.roster.values())
        self.mine = next((team for team in self.teams if viewer in team.players), None)

    # The viewer

    @property
    def my_status(self) -> Status | None:
        return self.record.status_of(self.mine) if self.mine else None

    @property
    def needs_account(self) -> bool:
        return not self.event.allows_guests and (self.viewer is None or self.viewer.is_guest)

    @cached_property
    def is_still_in(self) -> bool:
        """Whether there may be another table for the viewer."""
        stage = self.record.current
        if not (self.mine and self.event.is_running):
            return False
        facts = self.record.facts_of(stage)
        if self.mine.id not in facts.by_id:
            return False
        if not boxes(self.snapshot, stage):
            return True
        playing = {entry for played in self.record.running() for entry in played.sides}
        return self.mine.id in awaited(self.snapshot, stage) | playing

    @cached_property
    def inviter(self) -> Lineup | None:
        """The team whose invitation the viewer has followed, while it has room."""
        code = self._asked.get("invitation")
        teams = [*self.teams, *self.record.waitlist.values()]
        if code and self.event.needs_approval:
            teams += read_pending(self.event).values()
        team = next((team for team in teams if team.entry.invitation == code), None)
        has_room = (
            team and self.viewer not in team.players and len(team.players) < self.event.team_size
        )
        return team if has_room and self.event.is_scheduled else None

    @property
    def has_stale_invitation(self) -> bool:
        return "invitation" in self._asked and not self.inviter and not self.mine

    # The terms

    def planned_rounds(self, stage: Stage) -> int | None:
        return _planned_rounds(self.snapshot, stage)

    def plan(self) -> list[tuple[Stage, list[str]]]:
        """Each stage with its main settings in words."""
        described = []
        for stage in self.record.stages:
            settings = self.record.facts_of(stage).settings
            rounds = self.planned_rounds(stage) if stage.starts_at else settings.rounds
            words = [f"tables of {settings.table_size}"]
            if duration_ms := stage.format.duration_ms(settings):
                words.append(span(duration_ms // 1000))
            elif rounds:
                words.append(counted(rounds, "round"))
            if settings.series > 1:
                words.append(f"up to {settings.series} matches a table")
            if settings.qualify:
                words.append(f"the best {settings.qualify} go on")
            described.append((stage, words))
        return described

    # The end

    @cached_property
    def podium(self) -> list[tuple[int, list[Lineup]]]:
        steps = ((rank, self.winners_of(rank)) for rank in range(1, PODIUM_RANKS + 1))
        return [(rank, teams) for rank, teams in steps if 0 < len(teams) <= MOST_ON_A_STEP]

    def winners_of(self, rank: int) -> list[Lineup]:
        ranked = (team for team in self.teams if team.entry.rank == rank)
        return [as_credited(self.snapshot, team.id) for team in ranked if _may_win(team.entry)]

    @property
    def keeps_other_ranks(self) -> bool:
        return keeps_other_ranks(self.snapshot)


def _may_win(entry: Entry) -> bool:
    """An event that keeps the ranks of an earlier release has no tiers."""
    is_barred = entry.is_struck_off or entry.status == Status.DISQUALIFIED
    return entry.tier in (None, Tier.PLAYED) and not is_barred


@kept
def _planned_rounds(snapshot: Snapshot, stage: Stage) -> int | None:
    return stage.format.planned_rounds(snapshot.record.facts_of(stage))
