"""Creates the next of a recurring event from the usual terms of the latest."""

from dataclasses import replace

from django.db import transaction

from tournaments.core import clock
from tournaments.events import followers
from tournaments.events.actions.setup.regulars import invite_regulars
from tournaments.events.actions.setup.rotation import next_turn
from tournaments.events.actions.setup.stored_terms import store_terms, store_usual, usual_terms
from tournaments.events.changes import EVENTS, changing, note_change
from tournaments.events.entries.roster import enter
from tournaments.events.models import Event, Recurrence
from tournaments.events.reads.lineups import read_roster
from tournaments.notices.outbox import refresh_pages
from tournaments.organizations import audit
from tournaments.organizations.memberships import able_staff
from tournaments.organizations.roles import ORGANIZING_ROLES


@transaction.atomic
def create_next(recurrence_id: int) -> None:
    """There is always one event to come, and never two. Dates that have passed are skipped.

    A series that a moderator has hidden waits until it is shown again.
    """
    to_come = Event.objects.filter(recurrence=recurrence_id, status=Event.Status.SCHEDULED)
    made = to_come.select_for_update(no_key=True).first()  # An event is locked before its series.
    recurrence = Recurrence.objects.select_for_update(no_key=True).get(pk=recurrence_id)
    latest = recurrence.events.order_by("occurrence").last()
    if made:
        with changing(made.pk) as event:
            invite_regulars(event)
    elif latest and not (latest.is_yet_to_start or latest.is_hidden or recurrence.stopped_at):
        if any(one.role in ORGANIZING_ROLES for one in able_staff(latest.organization)):
            _copy(latest, recurrence)
        else:
            recurrence.stopped_at = clock.now()  # Nobody is left who could stop it.
    recurrence.due_at, recurrence.attempts = None, 0
    recurrence.save()


def _copy(latest: Event, recurrence: Recurrence) -> None:
    event = Event(
        organization=latest.organization,
        created_by=latest.created_by,
        clock_rate=latest.clock_rate,
        recurrence=recurrence,
        occurrence=latest.occurrence + 1,
    )
    usual = usual_terms(latest)
    starts_at = recurrence.next_after(max(usual.starts_at, clock.now()))
    played, wanted = next_turn(replace(usual, starts_at=starts_at), recurrence)
    store_terms(event, played)
    store_usual(event, wanted)
    if not event.is_over_the_board and event.team_size == latest.team_size:
        bots = [team.players for team in read_roster(latest).values() if not team.people]
        enter(event, bots[: event.max_entrants])
    audit.record(None, event, "event-repeated", "Created the event as the next of its series.")
    invite_regulars(event)
    followers.announce(event)
    refresh_pages(EVENTS)
    note_change(latest.pk)
