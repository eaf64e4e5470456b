"""A moderator of the site makes an offender forfeit a match. The caller checks their right.

A void would have the table played again, however long ago that was. Later tables stand.
"""

from dataclasses import dataclass, replace

from tournaments.events.changes import changing
from tournaments.events.decisions import striking_off
from tournaments.events.decisions.corrections import Correction
from tournaments.events.decisions.deciding import Consent, carry_out
from tournaments.events.decisions.draft import Draft
from tournaments.events.decisions.history import require_undoable
from tournaments.events.driver import podiums
from tournaments.events.models import Decision, TableMatch
from tournaments.events.reads import scoresheets
from tournaments.events.reads.lineups import entry_of
from tournaments.events.reads.record import Record
from tournaments.matches.referee.outcome import Outcome, Source
from tournaments.players.models import Player


@dataclass(frozen=True, kw_only=True)
class FoulPlay(Correction):
    offender: Player

    def make(self, draft: Draft) -> None:
        super().make(draft)
        draft.ranks_afresh = False
        draft.decision.offender = None if self.undoes else self.offender

    def outcome(self, record: Record, played: TableMatch) -> Outcome:
        if self.undoes:
            return super().outcome(record, played)
        match, offender = played.match, self.offender
        # The others keep their places, but not places that the offender ruled for them.
        rulers = (offender.pk, offender.owner_id or offender.pk)
        by_others = match.results.exclude(decided_by__in=rulers).order_by("revision")
        result = by_others.last() or match.result
        assert result, "Moderators judge only matches that have ended."
        seat = match.seats.get(player=offender).number
        sheet = [
            replace(score, is_absent=score.is_absent or seat in side)
            for side, score in zip(match.sides, scoresheets.sheet_of(match, result), strict=True)
        ]
        return scoresheets.outcome_of(match, sheet, Source.REFEREE)

    def announce(self, draft: Draft) -> None:
        event = draft.before.event
        if entry := entry_of(self.offender, event):
            striking_off.review(event, entry.pk)
        podiums.award_podium(event)
        super().announce(draft)


def forfeit_for_foul_play(
    moderator: Player, event_id: str, match_id: str, offender: Player, reason: str
) -> Decision:
    with changing(event_id) as event:
        return carry_out(moderator, event, FoulPlay(match_id, offender=offender), Consent(reason))


def undo_foul_play(moderator: Player, foul: Decision, reason: str) -> None:
    """The result is the one before the forfeit again."""
    assert foul.offender, "Only a moderator's correction names an offender."
    assert foul.table_match, "Every correction is of a match."
    with changing(foul.event_id) as event:
        require_undoable(foul)
        change = FoulPlay(foul.table_match.match_id, offender=foul.offender, undoes=foul)
        carry_out(moderator, event, change, Consent(reason))
