"""Puts an entry back into the draws to come. Nothing that is drawn already changes."""

from games.refusal import Refusal
from tournaments.core import clock
from tournaments.events.changes import make_due
from tournaments.events.driver import fields
from tournaments.events.entries.entry_invitations import needs_invitation
from tournaments.events.models import Entry, Event
from tournaments.events.reads.eligibility import free_places
from tournaments.events.reads.outline import Outline
from tournaments.events.reads.record import Record
from tournaments.formats.elimination import Elimination
from tournaments.formats.facts import Status
from tournaments.messages import Wording
from tournaments.players.models import Player

BACK = Wording("entry.reinstated", "You are back in the draws of {event}.")


def left_by_choice(entry: Entry, asker: Player) -> Player | None:
    """The account that withdrew the entry, if the asker cannot take that back for them."""
    leaver = entry.withdrawn_by
    if leaver and needs_invitation(leaver, asker) and entry.members.filter(player=leaver).exists():
        return leaver
    return None


def require_may_ask_back(entry: Entry, asker: Player) -> None:
    if leaver := left_by_choice(entry, asker):
        message = f"{leaver} chose to withdraw. Only they can come back, on the event's page."
        raise Refusal("withdrew_themself", message)


def bring_back(event: Event, entry: Entry, asker: Player) -> None:
    """The caller holds the lock."""
    require_may_ask_back(entry, asker)
    if entry.status == Status.WITHDRAWN and free_places(event) < 1:
        raise Refusal("event_full", "Someone else has taken the place, and the event is full.")
    is_bracket = event.is_running and isinstance(Outline(event).current.format, Elimination)
    before = Record(event) if is_bracket and entry.status == Status.WITHDRAWN else None
    entry.status, entry.back_at, entry.withdrawn_by = Status.PRESENT, clock.now(), None
    entry.save(update_fields=["status", "back_at", "withdrawn_by"])
    if before:
        fields.tell_of_moves_up(before, Record(event))
    make_due(event.pk)
