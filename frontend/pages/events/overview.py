"""What an event's pages know of one viewer: the stored view, and their own entry as it is now."""

from collections.abc import Mapping
from functools import cached_property

from django.contrib.postgres.aggregates import ArrayAgg
from django.db.models import Q

from tournaments.events.models import Event, Stage, TableMatch
from tournaments.events.reads.excerpt import Excerpt
from tournaments.events.reads.handovers import Handovers
from tournaments.events.reads.lineups import Lineup, lineup_of, read_lineups
from tournaments.events.reads.view import EventView
from tournaments.events.wording import span
from tournaments.formats.contract import Tier
from tournaments.formats.facts import Status
from tournaments.formats.plan import read_settings
from tournaments.language import counted
from tournaments.players.models import Player

PODIUM_RANKS = 3
MOST_ON_A_STEP = 4


class Overview:
    """`asked` is the query string, which may name an `invitation`."""

    def __init__(self, event: Event, viewer: Player | None, asked: Mapping[str, object]) -> None:
        self.event, self.viewer, self._asked = event, viewer, asked
        self.own = lineup_of(viewer, event) if viewer else None
        """It may be waiting for a place, or for approval."""
        self.mine = self.own if self.own and not self.own.entry.is_waiting else None

    @cached_property
    def view(self) -> EventView:
        return EventView(self.event, self.viewer)

    def read_as_entrant(self) -> None:
        """For a page that shows what they did from their own entry and table, which are live.

        A hall full of them then does not wait for the standings. Those follow in a refresh.
        """
        self.view = EventView(self.event, None if self.own else self.viewer)

    # The viewer

    @cached_property
    def excerpt(self) -> Excerpt:
        """The viewer's own tables."""
        return Excerpt(self.event, entries=[self.mine.id] if self.mine else [])

    @cached_property
    def my_match(self) -> TableMatch | None:
        running = self.excerpt.running() if self.mine and self.event.is_running else ()
        return next((one for one in running if self.mine and self.mine.id in one.sides), None)

    @cached_property
    def my_status(self) -> Status | None:
        if self.mine is None:
            return None
        return (
            self.excerpt.status_of(self.mine) if self.event.started_at else self.mine.status(None)
        )

    @property
    def needs_account(self) -> bool:
        return not self.event.allows_guests and (self.viewer is None or self.viewer.is_guest)

    @cached_property
    def is_still_in(self) -> bool:
        """Whether there may be another table for the viewer."""
        if not (self.mine and self.event.is_running):
            return False
        stage = self.view.current
        placement = self.view.placements(stage, [self.mine.id]).get(self.mine.id)
        # Someone who has only just joined has no row yet.
        return bool(self.my_match) or (placement.is_still_in if placement else stage.number == 1)

    @cached_property
    def inviter(self) -> Lineup | None:
        """The team whose invitation the viewer has followed, while it has room."""
        code = str(self._asked.get("invitation", ""))
        if not (code.isalnum() and self.event.is_scheduled):
            return None
        entries = self.event.entries.filter(invitation=code).values_list("pk", flat=True)
        for team in read_lineups(self.event, list(entries)).values():
            if self.viewer not in team.players and len(team.players) < self.event.team_size:
                return team
        return None

    @property
    def has_stale_invitation(self) -> bool:
        return "invitation" in self._asked and not self.inviter and not self.mine

    # The terms

    def plan(self) -> list[tuple[Stage, list[str]]]:
        """Each stage with its main settings in words."""
        described = []
        for stage in self.view.stages:
            settings = read_settings(stage.settings)
            rounds = (
                self.view.progress(stage).planned_rounds if stage.starts_at else settings.rounds
            )
            words = [f"tables of {settings.table_size}"]
            if duration_ms := stage.format.duration_ms(settings):
                words.append(span(duration_ms // 1000))
            elif rounds:
                words.append(counted(rounds, "{n} round", "{n} rounds"))
            if settings.series > 1:
                words.append(f"up to {settings.series} matches a table")
            if settings.qualify:
                words.append(f"the best {settings.qualify} go on")
            described.append((stage, words))
        return described

    # The end

    @cached_property
    def winners(self) -> dict[int, tuple[int, list[Lineup]]]:
        return _winners(self.event)

    @property
    def podium(self) -> list[tuple[int, list[Lineup]]]:
        return [(rank, teams) for rank, (_, teams) in self.winners.items() if teams]


def _winners(event: Event) -> dict[int, tuple[int, list[Lineup]]]:
    """By rank: how many share it, and who they are if they fit on a step."""
    # An event that keeps the ranks of an earlier release has no tiers.
    ranked = event.entries.filter(Q(tier=None) | Q(tier=Tier.PLAYED), rank__lte=PODIUM_RANKS)
    may_win = ranked.filter(is_struck_off=False).exclude(status=Status.DISQUALIFIED)
    steps = dict(
        may_win.order_by("rank").values_list("rank").annotate(ids=ArrayAgg("pk", order_by="pk"))
    )
    shown = [entry for step in steps.values() if len(step) <= MOST_ON_A_STEP for entry in step]
    handovers = Handovers(Excerpt(event, entries=shown))
    return {
        rank: (len(step), [handovers.as_credited(entry) for entry in step if entry in shown])
        for rank, step in steps.items()
    }
