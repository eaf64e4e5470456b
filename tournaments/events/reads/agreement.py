"""Whose word a report of scores still needs before it is the result."""

from dataclasses import dataclass

from tournaments.events.models import EntryPlayer, ScoreReport, TableMatch
from tournaments.events.reads.scoresheets import sheet_of
from tournaments.events.reads.seating import Seating
from tournaments.players.models import Player


@dataclass(frozen=True, slots=True)
class Agreement:
    """Two sides that played must agree. So must each disputer, and each side marked absent."""

    report: ScoreReport
    members: list[EntryPlayer]
    """Everyone in the table's entries."""
    absent: frozenset[int]
    """The entries that the report marks absent."""
    gone: frozenset[int]
    """The entries that have been taken off the table, and can no longer answer."""

    @property
    def agreeing(self) -> set[int]:
        """The entries whose word the report has."""
        agreed = (one.entry_id for one in self.members if one.pk in self.report.agreed)
        return {self.report.entry_id, *agreed}

    @property
    def disputers(self) -> list[EntryPlayer]:
        """Those who have yet to agree, and still can."""
        waiting = self.report.unsettled
        return [one for one in self.members if one.pk in waiting and one.entry_id not in self.gone]

    @property
    def absentees(self) -> list[EntryPlayer]:
        """Those who are marked absent on nobody's word but another player's."""
        unheard = self.absent - self.agreeing - self.gone
        return [one for one in self.members if one.entry_id in unheard]

    @property
    def awaited(self) -> list[EntryPlayer]:
        """Those whose word nobody but a referee can give instead."""
        named = {*self.disputers, *self.absentees}
        return [one for one in self.members if one in named]

    @property
    def needs_referee(self) -> bool:
        """Someone who disputed it has left, or a substitute has their place."""
        return len(self.disputers) < len(self.report.unsettled)

    @property
    def is_complete(self) -> bool:
        agreeing = self.agreeing
        able = agreeing | ({one.entry_id for one in self.members} - self.gone)
        has_witnesses = len(agreeing - self.absent) >= min(2, len(able - self.absent))
        is_contested = self.report.is_disputed or self.absentees
        return len(agreeing) > 1 and has_witnesses and not is_contested

    def member(self, player: Player | None) -> EntryPlayer | None:
        return next((one for one in self.members if player and one.player_id == player.pk), None)

    def asks(self, player: Player | None) -> bool:
        """Whether this player's confirmation is wanted now."""
        member = self.member(player)
        if member is None or member.entry_id in self.gone:
            return False
        if member in self.awaited:
            return True
        return not self.report.is_disputed and member.entry_id not in self.agreeing


def agreement_on(seating: Seating, report: ScoreReport) -> Agreement:
    sides = zip(seating.played.sides, sheet_of(seating.played.match, report), strict=True)
    absent = frozenset(entry for entry, side in sides if side.is_absent)
    return Agreement(report, seating.members, absent, seating.gone)


def standing_agreement(played: TableMatch, seating: Seating | None = None) -> Agreement | None:
    """None if nobody has reported, or the match has its result."""
    if played.match.revision or not played.match.is_over_the_board:
        return None
    report = getattr(played, "report", None)
    return agreement_on(seating or Seating(played), report) if report else None
