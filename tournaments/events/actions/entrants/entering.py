"""What a player does about an event. Doing any of it twice is doing it once."""

from collections.abc import Collection
from copy import copy

from games.refusal import Refusal
from tournaments.core import clock
from tournaments.events.changes import (
    changing,
    make_due,
    require_not_over,
    require_published,
    require_scheduled,
)
from tournaments.events.decisions.leaving import is_seeded
from tournaments.events.decisions.returning import bring_back
from tournaments.events.decisions.withdrawals import take_out
from tournaments.events.entries import entry_invitations, names
from tournaments.events.entries.registration import admit, fill_places, note_arrival
from tournaments.events.entries.requirements import require_admitted, require_within_limits
from tournaments.events.entries.roster import add_members, enter, remove_unseeded
from tournaments.events.models import Entry, EntryInvitation, Event
from tournaments.events.reads.bans import require_not_banned
from tournaments.events.reads.eligibility import admits_late_entry
from tournaments.events.reads.lineups import Lineup, entry_of
from tournaments.events.reads.outline import Outline
from tournaments.events.rights import may_organize, may_see
from tournaments.formats.facts import Status
from tournaments.notices.outbox import retract_notices
from tournaments.players.models import Player


def join_event(
    actor: Player,
    event_id: str,
    invitation: str = "",
    *,
    codes: Collection[str] = (),
    name: str | None = None,
) -> Entry:
    """Enters the actor alone or, with an entry's invitation, as its second player.

    In a full event the entry is on the waitlist. `codes` are the join codes that the actor has
    shown, and `name` is what they would be called in this event instead of their own name.
    Joining also accepts an organizer's invitation, which overrides the event's limits.
    """
    with changing(event_id, by=actor, keeps_everyone=True) as event:
        require_published(event)
        require_not_over(event)
        entry, entrant = entry_of(actor, event), copy(actor)
        offer = None if entry else _offer_to(actor, event)
        if entry is None:
            _require_welcome(actor, event, codes, is_invited=offer is not None)
            _require_open(event, is_invited=offer is not None)
            if name is None:
                entrant.shown_as(names.usual_name(event, actor))
            else:
                entrant.shown_as(names.require_free(event, name, is_own=True))
        if invitation and not (entry and entry.invitation == invitation):
            entry = _join_partner(entrant, event, invitation)
        elif offer and (partner := _partner_awaiting(event, offer)):
            entry = _join_partner(entrant, event, partner.invitation)
        entry = entry or _join_alone(entrant, event)
        entry_invitations.use_up(event, actor)
        return entry


def withdraw_from_event(actor: Player, event_id: str) -> None:
    """After the start it takes the whole team out, forfeits its match and keeps its results."""
    with changing(event_id, by=actor) as event:
        require_not_over(event)
        retract_notices([actor], path=event.get_absolute_url())
        if entry_of(actor, event):
            entry = _require_entry(actor, event)
            if not (is_seeded(event, entry) or entry.is_pending):
                entry_invitations.keep_invited(event, actor)
            take_out(event, [Lineup(entry, (actor,))])
            if is_seeded(event, entry):
                event.entries.filter(pk=entry.pk).update(withdrawn_by=actor)


def return_to_event(actor: Player, event_id: str) -> None:
    """Puts someone who missed a table, paused or withdrew back into the draws to come."""
    with changing(event_id, by=actor, keeps_everyone=True) as event:
        require_not_over(event)
        entry = _require_entry(actor, event)
        require_not_banned(event, list(Player.objects.filter(entered__entry=entry)))
        bring_back(event, entry, actor)
        entry_invitations.use_up(event, actor)


def check_in(actor: Player, event_id: str) -> None:
    """Either partner checks a team in. Those on the waitlist check in too, to be next in line."""
    with changing(event_id, by=actor, keeps_everyone=True) as event:
        require_scheduled(event)
        entry = _require_entry(actor, event)
        if not event.is_checking_in:
            raise Refusal("check_in_closed", "Check-in is not open. You will be told when it is.")
        note_arrival(event, entry)
        entry_invitations.use_up(event, actor)
        retract_notices(entry.members.values("player"), path=event.get_absolute_url())


def pause_entry(actor: Player, event_id: str) -> None:
    """Takes a rest from an arena until `return_to_event`. A match that is on is played out."""
    with changing(event_id, by=actor, keeps_everyone=True) as event:
        require_not_over(event)
        entry = _require_entry(actor, event)
        if not event.is_running or entry.is_waiting or not Outline(event).allows_pausing:
            raise Refusal("no_pause", "You can pause only while you play in an arena.")
        if entry.status == Status.PRESENT:
            entry.status = Status.AWAY
            entry.save(update_fields=["status"])
            make_due(event.pk)


def _require_welcome(
    actor: Player, event: Event, codes: Collection[str], *, is_invited: bool
) -> None:
    if not may_see(actor, event, codes):
        raise Refusal("not_invited", "This event is by invitation. Ask its organizer for the code.")
    require_not_banned(event, [actor])
    require_admitted(event, [actor])
    if actor.is_guest and not event.allows_guests:
        raise Refusal("account_needed", "This event is for players with an account. Sign up.")
    if not is_invited:
        require_within_limits(event, actor)


def _needs_approval(actor: Player, event: Event) -> bool:
    return event.needs_approval and not (may_organize(actor, event) or _offer_to(actor, event))


def _offer_to(actor: Player, event: Event) -> EntryInvitation | None:
    """An organizer's invitation to take a place of their own."""
    if actor.is_guest:
        return None
    theirs = event.invitations.filter(player=actor, replaces=None)
    return theirs.filter(status=EntryInvitation.Status.OPEN).first()


def _partner_awaiting(event: Event, offer: EntryInvitation) -> Entry | None:
    """The entry of the partner whom they had before, while there is room in it."""
    theirs = entry_of(offer.partner, event) if offer.partner and event.is_scheduled else None
    return theirs if theirs and theirs.members.count() < event.team_size else None


def _require_open(event: Event, *, is_invited: bool) -> None:
    if event.is_yet_to_open and not is_invited:
        raise Refusal("not_open", "Registration has not opened yet. The page says when it does.")
    if event.has_closed and not is_invited:
        raise Refusal("too_late", "Registration has closed, but you can watch.")
    if event.is_running and not admits_late_entry(Outline(event)):
        raise Refusal("too_late", "It is too late to join this event, but you can watch.")


def _require_entry(actor: Player, event: Event) -> Entry:
    entry = entry_of(actor, event)
    if entry is None:
        raise Refusal("not_entered", "You are not in this event.")
    if entry.status == Status.DISQUALIFIED:
        raise Refusal("disqualified", "You have been disqualified from this event.")
    return entry


def _join_partner(actor: Player, event: Event, invitation: str) -> Entry:
    require_scheduled(event)
    entry = None if "\0" in invitation else event.entries.filter(invitation=invitation).first()
    if entry is None or entry.members.count() >= event.team_size:
        raise Refusal(
            "invitation_closed", "That invitation is no longer open. You can join on your own."
        )
    own = entry_of(actor, event)
    is_pending = own.is_pending if own else _needs_approval(actor, event)
    if is_pending != entry.is_pending:
        # A team is approved as one, so neither partner may get in on the other's approval.
        if own is None:
            return _join_alone(actor, event)
        raise Refusal(
            "approval_needed", "You can team up once an organizer has approved both of you."
        )
    if own:
        actor = own.members.get(player=actor).as_entered()
    if own and own.members.count() == 1 and not own.is_waiting:
        entry.is_waiting = False  # The place that the actor held goes with them.
    if event.is_checking_in:
        entry.checked_in_at = entry.checked_in_at or clock.now()
    entry.save(update_fields=["is_waiting", "checked_in_at"])
    remove_unseeded(event, [actor])
    add_members(event, [(entry, 2, actor)])
    fill_places(event)
    return entry


def _join_alone(actor: Player, event: Event) -> Entry:
    (entry,) = enter(event, [[actor]], is_waiting=True, is_pending=_needs_approval(actor, event))
    admit(event, newcomers=[entry])
    return event.entries.get(members__player=actor)
