"""An event's entries with their players."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby

from django.db.models import QuerySet

from tournaments.core.precompiled import precompiled
from tournaments.events.models import Entry, EntryPlayer, Event
from tournaments.formats.facts import GONE, Status
from tournaments.formats.wording import mentioned_in, spell
from tournaments.players.models import Player


@dataclass(frozen=True, slots=True)
class Lineup:
    entry: Entry
    players: tuple[Player, ...]
    """Each under their name in this event."""

    @property
    def id(self) -> int:
        return self.entry.pk

    @property
    def name(self) -> str:
        return " & ".join(player.name for player in self.players)

    @property
    def people(self) -> tuple[Player, ...]:
        """All but house bots. A bot account too is sent news, checks in and can fail to come."""
        return tuple(player for player in self.players if not player.is_house_bot)

    @property
    def bot_label(self) -> str:
        """For where the team's name stands as one piece of text."""
        bots = sum(player.is_bot for player in self.players)
        return "" if not bots else "bot" if bots == len(self.players) else "+ bot"

    @property
    def headcount(self) -> int:
        return sum(player.deleted_at is None for player in self.players)

    @property
    def is_gone(self) -> bool:
        return self.entry.status in GONE

    @property
    def is_checked_in(self) -> bool:
        return self.entry.checked_in_at is not None or not self.people

    def status(self, missed_at: datetime | None) -> Status:
        """Someone who did not come to a table is away until they say that they are back."""
        decided, back_at = Status(self.entry.status), self.entry.back_at
        if decided is not Status.DISQUALIFIED and any(one.deleted_at for one in self.players):
            return Status.WITHDRAWN
        has_missed = missed_at is not None and (back_at is None or back_at < missed_at)
        return Status.AWAY if decided is Status.PRESENT and has_missed and self.people else decided


def read_lineups(event: Event, entries: Collection[int]) -> dict[int, Lineup]:
    """By entry, in the order of joining. One that has been deleted meanwhile is left out."""
    return as_lineups(_members_of(event.pk, list(entries))) if entries else {}


def spell_for(event: Event, text: str) -> str:
    """Puts the names into one of a format's sentences."""
    teams = read_lineups(event, mentioned_in([text]))
    return spell(text, {entry: team.name for entry, team in teams.items()})


def read_roster(event: Event) -> dict[int, Lineup]:
    """Those who have a place: by entry, in the order of joining, with one query."""
    return _read(event, entry__is_waiting=False)


def waitlist_of(event: Event) -> QuerySet[Entry]:
    """The next in line first."""
    return event.entries.filter(is_waiting=True, is_pending=False).order_by("pk")


def read_waitlist(event: Event) -> dict[int, Lineup]:
    return _read(event, entry__is_waiting=True, entry__is_pending=False)


def read_pending(event: Event) -> dict[int, Lineup]:
    """Those whom an organizer has yet to approve."""
    return _read(event, entry__is_pending=True)


def read_everyone(event: Event) -> list[Lineup]:
    """Those who have a place, then those who wait for one, then those who wait for approval."""
    teams = _read(event).values()
    return sorted(teams, key=lambda team: (team.entry.is_waiting, team.entry.is_pending))


def lineup_of(player: Player, event: Event) -> Lineup | None:
    return next(iter(as_lineups(_team_of(event.pk, player.pk)).values()), None)


def as_lineups(members: Iterable[EntryPlayer]) -> dict[int, Lineup]:
    """Each entry's members must be next to each other, and in order."""
    return {
        entry.pk: Lineup(entry, tuple(member.as_entered() for member in team))
        for entry, team in groupby(members, lambda one: one.entry)
    }


def _read(event: Event, **conditions: object) -> dict[int, Lineup]:
    return as_lineups(_members(event.pk).filter(**conditions))


def _members(event_id: str) -> QuerySet[EntryPlayer]:
    entered = EntryPlayer.objects.filter(event=event_id)
    return entered.select_related("entry", "player__user").order_by("entry_id", "number")


_members_of = precompiled(lambda event_id, entries: _members(event_id).filter(entry__in=entries))
_team_of = precompiled(lambda event_id, one: _members(event_id).filter(entry__members__player=one))


def entry_of(player: Player, event: Event) -> Entry | None:
    return event.entries.filter(members__player=player).first()
