"""Works out all that follows from a change, in memory. It takes no lock and writes nothing."""

import hashlib
from dataclasses import dataclass

from tournaments.core import clock
from tournaments.events.decisions import leaving, redraw, restoring, rewinding
from tournaments.events.decisions.change import Change
from tournaments.events.decisions.draft import Draft
from tournaments.events.decisions.restarts import reseat
from tournaments.events.driver import lifecycle
from tournaments.events.models import Decision, Event
from tournaments.events.reads.record import Record
from tournaments.formats.facts import GONE, Status
from tournaments.players.models import Player


@dataclass(frozen=True)
class Proposal:
    record: Record
    actor: Player | None
    change: Change
    reason: str = ""

    def draft(self, *, replays: bool) -> Draft:
        """`replays` answers for the tables that end up `in_question`."""
        undone = self.change.undoes
        decision = Decision(event=self.record.event, kind=self.change.kind, undoes=undone)
        decision.takes_back = undone is not None and not undone.takes_back
        draft = Draft(self.record, self.actor, decision, self.reason)
        self.change.make(draft)
        if undone:
            restoring.give_back_results(draft, undone)
        if draft.event.status == Event.Status.CANCELLED:
            return draft
        if replays and undone:
            restoring.restore(draft, undone)
        if replays and draft.since:
            rewinding.rewind(draft, draft.since)
        if draft.is_whole:
            redraw.redraw(draft, replays=replays and draft.offers_choice)
        asked = set(draft.in_question if draft.offers_choice else ())
        draft.in_question = sorted(asked, key=lambda table: table.pk)
        _forfeit(draft)
        _reopen(draft)
        _reseat(draft)
        return draft

    def standing(self, replayed: Draft) -> Draft:
        """The other choice, in which the tables in question are left as they are."""
        draft = self.draft(replays=False)
        draft.in_question = replayed.in_question
        return draft

    def token(self, replayed: Draft) -> str:
        """The same for either choice, and different once its maker would have to think again.

        That is when more play would be lost than they were shown, or another referee has just
        given the same entrant a penalty. A result at any other table leaves it as it is, or
        nothing could be decided in a busy round.
        """
        record, tables = self.record, replayed.in_question
        own = (one for one in record.running() if any(map(replayed.goes, one.sides)))
        punished = {one.entry_id for one in replayed.sanctions if one.pk is None}
        seen = (
            self.change,
            sorted({table.round_id for table in tables}),
            any(one.match_id in record.results for t in tables for one in record.matches[t.pk]),
            sorted(played.match_id for played in own),
            sorted(one.pk for one in record.sanctions if one.entry_id in punished),
        )
        return hashlib.sha256(repr(seen).encode()).hexdigest()[:20]


def _forfeit(draft: Draft) -> None:
    """Last, so that a table which is set aside anyway is not forfeited first."""
    gone = {entry for entry in draft.decision.entries if draft.goes(entry)}
    theirs = [played for played in draft.running() if not gone.isdisjoint(played.sides)]
    for played in theirs:
        if outcome := leaving.outcome_of_forfeit(draft, played, gone, draft.actor):
            draft.expect(played, outcome)
    if theirs:
        draft.later(leaving.forfeit, draft.before.event, gone, draft.actor)


def _reseat(draft: Draft) -> None:
    """A table that is still waiting gets whoever has the entry now, or is here after all."""
    seated = {entry for played in draft.running() for entry in played.sides}
    substituted = draft.decision.entries if draft.decision.replaced_player else ()
    for entry in sorted(seated):
        was, now = (one.status_of(one.roster[entry]) for one in (draft.before, draft))
        is_back = draft.comes_back(entry) or (was, now) == (Status.AWAY, Status.PRESENT)
        if draft.actor and (is_back or entry in substituted):
            draft.later(reseat, draft.actor, draft.before.event, entry)


def _reopen(draft: Draft) -> None:
    """Opens again what has ended too soon. The driver ends it afresh if it can."""
    stage = draft.current
    has_play = stage.ended_at and redraw.wants_more_play(draft, stage, draft.facts_of(stage))
    is_short = stage.ended_at and not (stage.is_stopped or stage == draft.stages[-1])
    is_restored = draft.event.is_over and not stage.ended_at
    if has_play:
        draft.change(draft.seedings(stage), closing_status="")
    elif stage.ended_at and draft.taken_back and stage not in draft.taken_back:
        # It ends afresh, and then follows who is there until the next stage is drawn.
        seedings = draft.seedings(stage)
        for status in GONE:  # Stored too, since in a pause it does not end again at once.
            gone = [one for one in seedings if draft.roster[one.entry_id].entry.status == status]
            draft.change(gone, closing_status=status)
        for seeding in seedings:
            seeding.closing_status = ""
    is_back_ended = stage.ended_at and stage in draft.taken_back
    if has_play or is_short or is_restored or (draft.taken_back and not is_back_ended):
        draft.later(lifecycle.reopen, draft.before.event, stage)
        draft.ranks_afresh = draft.event.keeps_ranks
        draft.is_reopened, stage.ended_at = True, None
        draft.event.status, draft.event.ended_at = Event.Status.RUNNING, None
        draft.decision.former["reopened"] = True
        draft.forget_derived()
    had_ended = draft.undoes and draft.undoes.former.get("reopened") and draft.event.is_running
    if had_ended and draft.step_of(stage).unless_they_return:
        # Those who are away have had their break to come back in.
        draft.change([stage], break_ends_at=clock.now())
