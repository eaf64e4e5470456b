"""What an organizer does to an event."""

from django.db import transaction

from games.refusal import Refusal
from tournaments.events.actions.setup import drafts
from tournaments.events.actions.setup.editing import edit_date, edit_later_dates
from tournaments.events.actions.setup.series import Dates, changing_series, dates_to_come
from tournaments.events.actions.setup.stored_terms import (
    store_recurrence,
    store_usual,
    terms_of,
    usual_terms,
)
from tournaments.events.changes import (
    changing,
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
from tournaments.events.rights import require_organizer
from tournaments.events.settings.terms import LIVE_TERMS, SETTINGS, BadTerm, Terms
from tournaments.formats.wording import counted, listed
from tournaments.organizations import audit
from tournaments.players.models import Player

MOST_BOTS = 256
REASON_LENGTH = 300


@transaction.atomic
def create_event(actor: Player, terms: Terms, organization: str = "") -> Event:
    """Drafts it and publishes it at once."""
    return drafts.publish_event(actor, drafts.draft_event(actor, terms, organization).pk)


def edit_event(actor: Player, event_id: str, terms: Terms, dates: Dates = Dates.LATER) -> Event:
    """Everyone who has a place keeps it. After the start only the `LIVE_TERMS` can differ.

    In a series, what is changed holds for these `dates`, also for one that is listed already.
    """
    with changing_series(event_id) as event:
        require_organizer(actor, event)
        require_not_over(event)
        changes = edit_date(actor, event, terms, dates)
        if dates is Dates.LATER:
            edit_later_dates(actor, event, changes)
    return event


def carry_changes_on(actor: Player, event_id: str) -> None:
    """What was changed for this date only now holds for the later ones too."""
    with changing_series(event_id) as event:
        require_organizer(actor, event)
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
        text = "Kept {terms} for all later dates."
        audit.record(
            actor,
            event,
            "event-edited",
            text,
            terms=listed(SETTINGS[name].words for name in sorted(differing)),
        )


def stop_recurrence(actor: Player, event_id: str, *, keep_next: bool = False) -> list[Event]:
    """This date is the last or, with `keep_next`, the one that is listed already.

    Returns the dates that it cancelled. Those who had joined them are told.
    """
    with changing_series(event_id) as event:
        require_organizer(actor, event)
        if event.recurs:
            store_recurrence(event, "")
            audit.record(actor, event, "recurrence-stopped", "Stopped the event repeating.")
        cancelled = [] if keep_next else list(dates_to_come(event))
        for later in cancelled:
            cancel_event(actor, later.pk, "The organizer has stopped repeating this event.")
        return cancelled


def add_bots(actor: Player, event_id: str, level: str, count: int) -> None:
    """Adds `count` entries, which in a team event are teams of bots."""
    with changing(event_id) as event:
        require_organizer(actor, event)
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
        added = counted(len(bots), f"{level} bot")
        audit.record(actor, event, "bots-added", "Added {bots}.", bots=added)


def start_event(actor: Player, event_id: str) -> None:
    """Starts ahead of time. A worker draws the first round."""
    with changing(event_id) as event:
        require_organizer(actor, event)
        require_scheduled(event)
        if shortfall := lifecycle.shortfall(event):
            raise Refusal("too_few", f"{shortfall} Add bots, or wait for players.")
        lifecycle.start(event)
        audit.record(actor, event, "event-started", "Started the event early.", is_public=True)
        make_due(event.pk)


def cancel_event(actor: Player, event_id: str, reason: str = "", dates: Dates = Dates.THIS) -> None:
    with changing_series(event_id) as event:
        require_organizer(actor, event)
        require_not_over(event)
        require_published(event)
        if len(reason) > REASON_LENGTH or "\0" in reason:
            raise Refusal("bad_reason", f"Give a reason of up to {REASON_LENGTH} characters.")
        if dates is Dates.LATER:
            stop_recurrence(actor, event_id)
        lifecycle.cancel(event, " ".join(reason.split()) or "The organizer called it off.", actor)
        audit.record(
            actor,
            event,
            "event-cancelled",
            "Cancelled the event.",
            reason=event.cancel_reason,
            is_public=True,
        )
