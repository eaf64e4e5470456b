"""A referee changes a result, or decides a match that is on."""

from collections.abc import Collection
from dataclasses import dataclass

from games.refusal import Refusal
from tournaments.events import news
from tournaments.events.decisions import own_tables, redraw
from tournaments.events.decisions.change import Change
from tournaments.events.decisions.draft import Draft
from tournaments.events.ended_calls import close_calls_at
from tournaments.events.models import Decision, Event, TableMatch
from tournaments.events.news import News
from tournaments.events.reads import scoresheets
from tournaments.events.reads.lineups import Lineup
from tournaments.events.reads.record import Record
from tournaments.events.reads.scoresheets import Scoresheet, find_match, void_outcome
from tournaments.events.rights import require_referee
from tournaments.formats.facts import Status
from tournaments.matches.participation import Part
from tournaments.matches.referee.outcome import Outcome, Source
from tournaments.messages import Wording, sentences
from tournaments.players.models import Player

CORRECTED = "event-corrected"
"""The kind of notice."""

_CORRECTED = Wording("result.corrected", "A referee has corrected {match} in {event}.")
_DECIDED = Wording("result.decided", "A referee has decided {match} in {event}.")
_OWN_TABLE = Wording(
    "result.own-table", "The referee plays at this table, so this changes nobody's rating."
)
_YOURS = Wording("result.yours", "Your result: {result}.")


@dataclass(frozen=True)
class Correction(Change):
    match_id: str
    sheet: Scoresheet | None = None
    """None makes the match void. An undo needs none: it goes back to the result before."""
    revision: int | None = None
    """The `Match.revision` that the actor was looking at."""

    kind = Decision.Kind.CORRECTION
    needs_reason = True

    def entries(self, event: Event) -> Collection[int]:
        played = TableMatch.objects.filter(match=self.match_id)
        return played.values_list("sides", flat=True).first() or ()

    def authorize(self, actor: Player, record: Record) -> None:
        event = record.event
        require_referee(actor, event)
        played = find_match(event, self.match_id)
        own_tables.require_impartial(actor, event, played)
        _require_not_moderated(event, played)

    def make(self, draft: Draft) -> None:
        played = _in_record(draft, self.match_id)
        draft.title = f"Undo the correction of {played.title}" if self.undoes else played.title
        draft.rule(played, self.outcome(draft, played), draft.reason)
        draft.decision.table_match, draft.decision.revision = played, draft.revision_of(played)
        if played in (surplus := redraw.surplus_matches(draft, played.table)):
            raise Refusal(
                "table_decided", "An earlier match has decided this table. Correct that one."
            )
        redraw.strike(draft, surplus)
        _follow_absences(draft, played)
        if self.undoes and not draft.counts(played):
            draft.redraws_round_in = played.table.round.stage

    def outcome(self, record: Record, played: TableMatch) -> Outcome:
        """An undone ruling on a match that was on leaves it void, since it cannot resume."""
        match, result = played.match, record.results.get(played.match_id)
        if self.undoes:
            earlier = match.results.filter(revision=(self.undoes.revision or 0) - 1).first()
            return scoresheets.outcome_in(earlier) if earlier else void_outcome(match)
        if self.revision != (result.revision if result else 0):
            message = "This result has just changed. Look at it and try again."
            raise Refusal("result_changed", message)
        if self.sheet is None:
            outcome = void_outcome(match)
        else:
            outcome = scoresheets.outcome_of(match, self.sheet, Source.REFEREE)
        if result and scoresheets.is_same(match, result, outcome):
            message = "That is the result as it stands. Change a score or a place."
            raise Refusal("no_change", message)
        return outcome

    def announce(self, draft: Draft) -> None:
        assert draft.actor, "Somebody makes every correction."
        played = _in_record(draft, self.match_id)
        _log(draft, draft.actor, played, is_undo=self.undoes is not None)
        _tell(draft, draft.actor, played)
        close_calls_at(draft.event, played.match_id, draft.actor)


def _require_not_moderated(event: Event, played: TableMatch) -> None:
    if event.decisions.in_force().filter(table_match=played, offender__isnull=False).exists():
        message = "A moderator of the site decided this match. Only a moderator can change that."
        raise Refusal("decided_by_moderator", message)


def _in_record(draft: Draft, match_id: str) -> TableMatch:
    found = next((one for one in draft.before.all_matches() if one.match_id == match_id), None)
    return found or find_match(draft.event, match_id)


def _follow_absences(draft: Draft, played: TableMatch) -> None:
    """A stage that has ended keeps who was away at its end, which their last match there says."""
    stage = played.table.round.stage
    was, now = draft.before.parts_in(played), draft.parts_in(played)
    onward = (one for table in draft.tables[stage.pk] for one in draft.matches[table.pk])
    playing_on = {
        entry for one in onward if one.pk > played.pk and draft.counts(one) for entry in one.sides
    }
    former = draft.undoes.former.get("absences", {}) if draft.undoes else {}
    for seeding in draft.seedings(stage):
        entry = seeding.entry_id
        if entry not in was or entry in playing_on:
            continue
        is_absent = now[entry].part is Part.ABSENT
        has_changed = is_absent != (was[entry].part is Part.ABSENT)
        if has_changed and seeding.closing_status in (Status.PRESENT, Status.AWAY):
            is_away = is_absent and draft.status_of(draft.roster[entry]) is not Status.PRESENT
            status = former.get(str(entry), Status.AWAY if is_away else Status.PRESENT)
            draft.decision.former.setdefault("absences", {})[str(entry)] = seeding.closing_status
            draft.change([seeding], closing_status=status)


def _log(draft: Draft, actor: Player, played: TableMatch, *, is_undo: bool) -> None:
    words = scoresheets.in_words(played.match, draft.results[played.match_id])
    action, text = "match-adjudicated", "Decided {match}"
    if result := draft.before.results.get(played.match_id):
        was = scoresheets.in_words(played.match, result)
        words = [
            new if old == new else f"{old} → {new}" for old, new in zip(was, words, strict=True)
        ]
        action, text = "result-corrected", "Corrected {match}"
    if is_undo:
        action, text = "correction-undone", "Undid the correction of {match}"
    sides, details = scoresheets.for_the_log(list(draft.sitters.in_match(played).values()), words)
    text += f": {sides}." + own_tables.remark(actor, played)
    draft.log(action, text, match=played.title, **details)


def _tell(draft: Draft, actor: Player, played: TableMatch) -> None:
    deed = _CORRECTED if played.match.revision else _DECIDED
    what = deed(match=played.title, event=draft.event.name)
    words = scoresheets.in_words(played.match, draft.results[played.match_id])
    unrated = _OWN_TABLE() if own_tables.is_own_table(actor, played) else None
    told = []
    for team, got in zip(draft.sitters.in_match(played).values(), words, strict=True):
        told.append((team, News(CORRECTED, sentences(what, _YOURS(result=got), unrated))))
        if heirs := tuple(one for one in draft.roster[team.id].players if one not in team.players):
            told.append((Lineup(team.entry, heirs), News(CORRECTED, what)))
    news.tell(draft.event, told, replacing=[CORRECTED])
