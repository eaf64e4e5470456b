"""The one way in: look at a change without the lock, or carry it out under it."""

from dataclasses import dataclass

from django.db.models import Count, Sum

from games.refusal import Refusal
from tournaments.core import clock
from tournaments.events import news
from tournaments.events.changes import changing, make_due
from tournaments.events.decisions import previews, restoring
from tournaments.events.decisions.change import Change
from tournaments.events.decisions.draft import Draft
from tournaments.events.decisions.history import require_undoable
from tournaments.events.decisions.proposal import Proposal
from tournaments.events.decisions.scope import record_for
from tournaments.events.driver import fields, final_ranks
from tournaments.events.driver.advance import advance_event
from tournaments.events.entries.registration import fill_places
from tournaments.events.models import Decision, Event
from tournaments.events.news import News
from tournaments.events.reads.cache import cached, version_of
from tournaments.events.reads.record import Record
from tournaments.events.reads.tables import running_matches
from tournaments.messages import Wording
from tournaments.organizations import audit
from tournaments.organizations.roles import role_of
from tournaments.players.models import Player

REDRAWN = "event-redrawn"
REOPENED = "event-reopened"
"""The kinds of notice."""

_REDRAWN = Wording(
    "decision.redrawn",
    "After a referee's decision, your table in {event} no longer counts. Look at what comes next.",
)
_GOES_ON = Wording("event.goes-on", "{event} goes on after all.")


@dataclass(frozen=True, slots=True)
class Consent:
    """What the actor sends with a change."""

    reason: str = ""
    token: str | None = None
    """The preview's. Without one, nothing that was played is lost unless `replays` says so."""
    replays: bool | None = None
    """For the tables that the preview calls into question."""

    @property
    def stored_reason(self) -> str:
        return audit.require_reason(self.reason) if self.reason.strip() else ""


NO_PREVIEW = Consent()


def preview(actor: Player, event_id: str, change: Change) -> previews.Preview:
    """It is kept for the same question, until anything that it rests on changes.

    Moves, first reports and roles are no part of the event's version, and nor is a moment that the
    driver has yet to act on.
    """
    event = Event.objects.get(pk=event_id)
    version = version_of(event)._replace(
        also=(
            running_matches(event).aggregate(moves=Sum("match__head"), reports=Count("report")),
            role_of(actor, event.organization_id),
            event.due_at is not None and event.due_at <= clock.now(),
        )
    )
    asked = "preview", actor.pk, change, change.undoes and change.undoes.pk
    return cached(version, asked, lambda: _preview(actor, event_id, change))


def _preview(actor: Player, event_id: str, change: Change) -> previews.Preview:
    proposal = _propose(actor, Record(Event.objects.get(pk=event_id)), change, "")
    replayed = proposal.draft(replays=True)
    standing = proposal.standing(replayed) if replayed.in_question else None
    return previews.preview_of(proposal.token(replayed), change, replayed, standing)


def decide(actor: Player, event_id: str, change: Change, consent: Consent) -> Decision:
    with changing(event_id, by=actor) as event:
        proposal = _propose(actor, record_for(event, change), change, consent.stored_reason)
        return _enact(proposal, consent)


def carry_out(
    actor: Player | None, event: Event, change: Change, consent: Consent = NO_PREVIEW
) -> Decision:
    """The caller holds the lock, and has checked the right to do it."""
    proposal = Proposal(record_for(event, change), actor, change, consent.stored_reason)
    return _enact(proposal, consent)


def _enact(proposal: Proposal, consent: Consent) -> Decision:
    if proposal.change.needs_reason:
        audit.require_reason(proposal.reason)
    draft = proposal.draft(replays=True)
    if consent.token is not None and consent.token != proposal.token(draft):
        raise Refusal("stale_preview", "Something has changed since the preview. Check it again.")
    if draft.in_question and consent.token is not None and consent.replays is None:
        raise Refusal("choice_needed", "Choose whether the other tables are replayed or stand.")
    if draft.in_question and not consent.replays:
        draft = proposal.standing(draft)
    event, was_over = proposal.record.event, proposal.record.event.is_over
    _store(event, draft)
    _tell_of_redraw(draft)
    proposal.change.announce(draft)
    draft.decision.save()
    _follow_up(event, draft)
    if was_over and event.is_running:
        # They were told that it was over, and may be on their way home.
        draft.tell_the_field(REOPENED, _GOES_ON(event=event.name))
    return draft.decision


def _propose(actor: Player, record: Record, change: Change, reason: str) -> Proposal:
    change.authorize(actor, record)
    if change.undoes:
        require_undoable(change.undoes)
    return Proposal(record, actor, change, reason)


def _store(event: Event, draft: Draft) -> None:
    if draft.ranks_afresh and (kept := final_ranks.read_kept_ranks(event)):
        draft.decision.former["ranks"] = kept
        final_ranks.stop_keeping_ranks(event)
    draft.store()


def _tell_of_redraw(draft: Draft) -> None:
    if draft.current.is_stopped:  # They are about to hear that the event is over.
        return
    fields.tell_of_moves_up(draft.before, draft)
    entries = {entry for table in draft.replaced for entry in draft.before.sides[table.pk]}
    word = News(REDRAWN, _REDRAWN(event=draft.event.name))
    staying = (draft.roster[entry] for entry in sorted(entries) if not draft.goes(entry))
    news.tell_all(draft.event, staying, word, replacing=[REDRAWN])


def _follow_up(event: Event, draft: Draft) -> None:
    """An event that is reopened only to end again is never seen to be open."""
    kept = restoring.kept_ranks(draft.undoes)
    if draft.is_reopened or draft.current.is_stopped or event.is_over or kept:
        advance_event(event.pk)
        event.refresh_from_db()
    if event.is_over and kept:
        final_ranks.put_back_ranks(event, kept)
    if event.is_running:
        fill_places(event)
        make_due(event.pk)
