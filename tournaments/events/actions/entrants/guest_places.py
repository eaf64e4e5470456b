"""What becomes of a guest's places when their browser stops being that guest."""

from dataclasses import dataclass

from django.db.models import F, Q, QuerySet

from games.refusal import Refusal
from tournaments.events.actions.entrants.claim_letters import offer_claim
from tournaments.events.changes import changing
from tournaments.events.decisions.leaving import is_seeded
from tournaments.events.decisions.withdrawals import take_out
from tournaments.events.entries.entry_invitations import pass_to, use_up
from tournaments.events.entries.place_moves import move_place
from tournaments.events.entries.registration import note_arrival
from tournaments.events.entries.requirements import require_within_limits
from tournaments.events.entries.roster import require_unseated
from tournaments.events.models import Ban, EntryInvitation, EntryPlayer, Event, LeftOut
from tournaments.events.reads.lineups import Lineup, entry_of
from tournaments.formats.facts import Status
from tournaments.matches.listings import seats_held_by
from tournaments.matches.models import LogEntry
from tournaments.matches.referee.entries import EntryKind
from tournaments.organizations import audit
from tournaments.players.guests import create_guest
from tournaments.players.models import Player


@dataclass(frozen=True, slots=True)
class BroughtPlace:
    event: Event
    problem: str = ""
    """Why the place did not follow. Empty if it did."""


def places_of(guest: Player) -> QuerySet[EntryPlayer]:
    """In events that are not over."""
    places = EntryPlayer.objects.filter(player=guest, event__ended_at=None)
    return places.select_related("event").order_by("event_id")


def reopen_links(guest: Player) -> None:
    """No browser is this guest any more, so their own card or link is the way back to a place."""
    for place in places_of(guest):
        with changing(place.event_id) as event:
            if event.claims.filter(player=guest, is_open=False).update(is_open=True):
                text = "Signed out, so their personal link works again."
                audit.record(guest, event, "claim-reopened", text)


def bring_places(guest: Player, account: Player) -> list[BroughtPlace]:
    """For a guest who has signed in. Matches that have ended stay as the guest played them."""
    ask_about_unaccepted(guest, account)
    theirs = Q(event__left_out__player=account) | Q(event__entries__members__player=account)
    for missed in guest.left_out.exclude(theirs):
        LeftOut.objects.filter(pk=missed.pk).update(player=account)
        guest.claims.filter(event=missed.event_id).update(is_open=False)
    outcomes = []
    for place in places_of(guest):
        with changing(place.event_id) as event:
            if not event.is_over and (member := places_of(guest).filter(event=event).first()):
                outcomes.append(BroughtPlace(event, _bring(event, member, account)))
    return outcomes


def ask_about_unaccepted(guest: Player, account: Player) -> None:
    """A place that a clone gave the guest is only offered to their account.

    After signing up, the two are the same player.
    """
    theirs = EntryInvitation.objects.filter(player=guest)
    for event_id in theirs.order_by("event_id").values_list("event", flat=True):
        with changing(event_id) as event:
            invitation = theirs.filter(event=event).first()
            member = places_of(guest).filter(event=event).first()
            has_own = account != guest and entry_of(account, event) is not None
            if invitation and event.recurrence_id and not (member or has_own or event.is_over):
                pass_to(account, event, invitation)  # A regular of a series stays invited.
            elif not (invitation and member) or has_own or _has_come(guest, event):
                use_up(event, guest)
            elif is_seeded(event, member.entry):
                use_up(event, guest)
                _hold_for(account, event, member)
            else:
                take_out(event, [Lineup(member.entry, (guest,))])
                pass_to(account, event, invitation)


def _has_come(guest: Player, event: Event) -> bool:
    arrivals = LogEntry.objects.filter(
        kind=EntryKind.ARRIVED,
        match__at_table__table__round__stage__event=event,
        match__seats__player=guest,
        match__seats__number=F("seat"),
    )
    return arrivals.exists()


def _hold_for(account: Player, event: Event, member: EntryPlayer) -> None:
    """The draws keep the entry, as if it had been added by name, and the account gets its link."""
    placeholder = create_guest()
    move_place(event, member, placeholder)
    unheld = {"player": placeholder, "placeholder": placeholder, "is_open": True}
    claim, _ = event.claims.update_or_create(player=member.player, defaults=unheld)
    offer_claim(event, claim, account)


def _bring(event: Event, member: EntryPlayer, account: Player) -> str:
    guest = member.player
    try:
        _make_way(event, member, account)
    except Refusal as refusal:
        if _is_playing(guest, event):
            # Giving it up would forfeit a match, and that is not what signing in asks for.
            return f"{refusal.message} Your guest place is in a match. Ask the organizer for help."
        take_out(event, [Lineup(member.entry, (guest,))])
        return f"{refusal.message} Your place as a guest has been given up."
    move_place(event, member, account)
    use_up(event, account)
    event.claims.filter(player=account).delete()  # Of an entry that they gave up.
    event.claims.filter(player=guest).update(player=account, is_open=False)
    audit.record(account, event, "place-claimed", "Signed in, and kept their place as a guest.")
    return ""


def _make_way(event: Event, member: EntryPlayer, account: Player) -> None:
    """Refuses if the account cannot have the place. One person keeps the better of two."""
    if Ban.objects.filter(organization=event.organization_id, player=account).exists():
        raise Refusal("banned", "Your account cannot take part in this organizer's events.")
    require_unseated(event, {account.pk: member.entry_id})
    guests, own = member.entry, entry_of(account, event)
    if own is None:
        if not (is_seeded(event, guests) or event.claims.filter(player=member.player).exists()):
            require_within_limits(event, account)
    elif own.is_waiting and not guests.is_waiting and guests.status != Status.DISQUALIFIED:
        take_out(event, [Lineup(own, (account,))])
    else:
        if guests.checked_in_at:
            note_arrival(event, own)
        raise Refusal("already_entered", "Your account already has a place, and keeps it.")


def _is_playing(guest: Player, event: Event) -> bool:
    return seats_held_by(guest).filter(match__at_table__table__round__stage__event=event).exists()
