"""Where one viewer stands with getting into an event, and what they can do about it."""

from dataclasses import dataclass, replace
from datetime import datetime

from frontend.pages.events.overview import Overview
from tournaments.events.models import Event
from tournaments.events.reads.eligibility import admits_late_entry, free_places
from tournaments.events.reads.lineups import Lineup, waitlist_of
from tournaments.language import ordinal


@dataclass(frozen=True, slots=True)
class Registration:
    detail: str = ""
    join: str = ""
    """The words on the button, if there is one. So is `leave`."""
    leave: str = ""
    offers_check_in: bool = False
    invitation: str = ""
    """The viewer's own, while they have no partner."""
    next_time: tuple[str, datetime] | None = None


def stay_for(event: Event) -> str:
    then = "told your table" if event.is_over_the_board else "taken to your table"
    return f"Keep this site open, and you will be {then}."


def registration_for(page: Overview) -> Registration:
    event, own = page.event, page.own
    if event.is_over or (page.mine and event.is_running):
        return Registration()
    if page.inviter and own and own.entry.is_pending != page.inviter.entry.is_pending:
        registration = _inside(page, own)
        detail = f"{registration.detail} You can team up once you are both approved."
        return replace(registration, detail=detail)
    if page.inviter and (own or not event.has_closed):
        is_in_line = page.inviter.entry.is_waiting and not (
            page.inviter.entry.is_pending or page.mine
        )
        where = ", on the waitlist" if is_in_line else ""
        detail = f"{page.inviter.name} invites you to play as their partner{where}."
        return Registration(detail, join="Join the team")
    return _inside(page, own) if own else _outside(page)


def _outside(page: Overview) -> Registration:
    event = page.event
    if event.opens_at and event.is_yet_to_open:
        detail = "Registration is not open yet. The button to join will appear here."
        return Registration(detail, next_time=("Registration opens", event.opens_at))
    if event.is_running and not admits_late_entry(page.view):
        return Registration("It is too late to join this event, but you can watch.")
    if event.has_closed:
        return Registration("Registration has closed, but you can watch.")
    if event.is_for_bots:
        return Registration("This is a contest for programs. Enter a bot of yours below, or watch.")
    closing = ("Registration closes", event.closes_at) if event.closes_at else None
    if free_places(event) < 1:
        place = ordinal(waitlist_of(event).count() + 1)
        detail = f"The event is full. You would be {place} on the waitlist."
        return Registration(detail, join="Join the waitlist", next_time=closing)
    if event.needs_approval:
        return Registration(
            "An organizer approves each entry.", join="Ask to join", next_time=closing
        )
    if event.is_running:
        return Registration(join="Join late")
    if event.team_size > 1:
        detail = "Played in teams of two. Join, then invite a partner or be given one."
    elif event.is_over_the_board:
        detail = "Played in person. Join now, and you will be told your table when it starts."
    else:
        detail = "Join now, and you will be taken to your table when it starts."
    return Registration(detail, join="Join", next_time=closing)


def _inside(page: Overview, own: Lineup) -> Registration:
    event = page.event
    is_alone = event.is_scheduled and len(own.players) < event.team_size
    registration = Registration(
        leave="Withdraw", invitation=own.entry.invitation if is_alone else ""
    )
    if own.entry.is_pending:
        registration = replace(registration, leave="Cancel the request")
        state = "You have asked to join. An organizer has yet to approve it."
        then = "You will be told."
        call = "Check in now, so that you are seated if an organizer approves."
    elif own.entry.is_waiting:
        registration = replace(registration, leave="Leave the waitlist")
        place = waitlist_of(event).filter(pk__lte=own.id).count()
        state = f"You are {ordinal(place)} on the waitlist."
        then = "You will be told if a place comes free."
        if event.check_in_at and event.is_scheduled and own.is_checked_in:
            then = "Keep this site open: at the start you may get the place of someone absent."
        call = "Check in, and you can take the place of someone who does not."
    else:
        state, then = "You are in.", stay_for(event)
        call = "Check in before the start, or you will not be seated."
    called = next(player.name for player in own.players if player == page.viewer)
    if page.viewer and called != page.viewer.name:
        state += f" Here you are called {called}."
    if not (event.check_in_at and event.is_scheduled):
        return replace(registration, detail=f"{state} {then}")
    if own.is_checked_in:
        return replace(registration, detail=f"{state} You have checked in. {then}")
    if not event.is_checking_in:
        detail = f"{state} Come back to check in before the start."
        return replace(registration, detail=detail, next_time=("Check-in opens", event.check_in_at))
    return replace(registration, detail=f"{state} {call}", offers_check_in=True)
