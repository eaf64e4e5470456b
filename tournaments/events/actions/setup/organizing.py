"""What an organizer does to an event."""

from django.db import transaction

from games.refusal import Refusal
from tournaments.events.actions.setup import drafts
from tournaments.events.actions.setup.editing import edit_date, edit_later_dates
from tournaments.events.actions.setup.series import Dates, dates_to_come, series_action
from tournaments.events.actions.setup.stored_terms import (
    store_recurrence,
    store_usual,
    terms_of,
    usual_terms,
)
from tournaments.events.changes import (
    make_due,
    require_not_over,
    require_published,
    require_scheduled,
    require_yet_to_start,
)
from tournaments.events.driver import lifecycle
from tournaments.events.entries import teams
from tournaments.events.entries.roster import enter
from tournaments.events.models import Event
from tournaments.events.reads.eligibility import free_places
from tournaments.events.reads.lineups import read_roster
from tournaments.events.settings.terms import LIVE_TERMS, SETTINGS, BadTerm, Terms
from tournaments.events.staff_actions import organizer_action
from tournaments.language import counted, listed
from tournaments.organizations import audit
from tournaments.players.models import Player

MOST_BOTS = 256
REASON_LENGTH = 300


@transaction.atomic
def create_event(actor: Player, terms: Terms, organization: str = "") -> Event:
    """Drafts it and publishes it at once."""
    return drafts.publish_event(actor, drafts.draft_event(actor, terms, organization).pk)


@series_action
def edit_event(actor: Player, event: Event, terms: Terms, dates: Dates = Dates.LATER) -> Event:
    """Everyone who has a place keeps it. After the start only the `LIVE_TERMS` can differ.

    In a series, what is changed holds for these `dates`, also for one that is listed already.
    """
    require_not_over(event)
    changes = edit_date(actor, event, terms, dates)
    if dates is Dates.LATER:
        edit_later_dates(actor, event, changes)
    return event


@series_action
def carry_changes_on(actor: Player, event: Event) -> None:
    """What was changed for this date only now holds for the later ones too."""
    require_not_over(event)
    own, usual = terms_of(event), usual_terms(event)
    if not event.recurs or own == usual:
        return
    store_usual(event, own)
    if (own.starts_at, own.time_zone) != (usual.starts_at, usual.time_zone):
        store_recurrence(event, own.repeats)
    differing = {name for name in SETTINGS if getattr(own, name) != getattr(usual, name)}
    # A next date that is listed already keeps its own day, game and format.
    changes = {name: getattr(own, name) for name in differing & LIVE_TERMS}
    edit_later_dates(actor, event, changes)
    terms = listed(SETTINGS[name].words for name in sorted(differing))
    audit.record(actor, event, "event-edited", "Kept {terms} for all later dates.", terms=terms)


@series_action
def stop_recurrence(actor: Player, event: Event, *, keep_next: bool = False) -> list[Event]:
    """Makes this date the last. A later one is cancelled, and its entrants are told."""
    if event.recurs:
        store_recurrence(event, "")
        audit.record(actor, event, "recurrence-stopped", "Stopped the event repeating.")
    cancelled = [] if keep_next else list(dates_to_come(event))
    for later in cancelled:
        cancel_event(actor, later.pk, "The organizer has stopped repeating this event.")
    return cancelled


@organizer_action
def add_bots(actor: Player, event: Event, level: str, count: int) -> None:
    """Enters house bots.

    In a team event each entrant is a team of bots.
    """
    require_yet_to_start(event)
    if event.is_over_the_board:
        raise BadTerm("is_over_the_board", "Bots cannot play over the board. Leave them out.")
    room = MOST_BOTS - sum(not team.people for team in read_roster(event).values())
    if count < 1:
        raise Refusal("bad_count", "Say how many bots to add.")
    if count > room:
        raise Refusal(
            "too_many_bots", f"An event takes {MOST_BOTS} bots, so there is room for {room}."
        )
    if count > (free := free_places(event)):
        raise Refusal("event_full", f"There is room for {free} more. Raise the cap first.")
    size = event.team_size
    bots = teams.unused_bots(event, level, count * size)
    enter(event, [bots[first : first + size] for first in range(0, len(bots), size)])
    added = counted(len(bots), "{n} {level} bot", "{n} {level} bots", level=level)
    audit.record(actor, event, "bots-added", "Added {bots}.", bots=added)


@organizer_action
def start_event(actor: Player, event: Event) -> None:
    """Starts ahead of time. The first round is drawn a moment later."""
    require_scheduled(event)
    if shortfall := lifecycle.shortfall(event):
        raise Refusal("too_few", f"{shortfall} Add bots, or wait for players.")
    lifecycle.start(event)
    audit.record(actor, event, "event-started", "Started the event early.", is_public=True)
    make_due(event.pk)


@series_action
def cancel_event(actor: Player, event: Event, reason: str = "", dates: Dates = Dates.THIS) -> None:
    """Calls the event off, for good."""
    require_not_over(event)
    require_published(event)
    if len(reason) > REASON_LENGTH or "\0" in reason:
        raise Refusal("bad_reason", f"Give a reason of up to {REASON_LENGTH} characters.")
    if dates is Dates.LATER:
        stop_recurrence(actor, event.pk)
    reason = " ".join(reason.split()) or "The organizer called it off."
    lifecycle.cancel(event, reason, actor)
    audit.record(
        actor, event, "event-cancelled", "Cancelled the event.", reason=reason, is_public=True
    )
