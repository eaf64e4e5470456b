"""Creates the next of a recurring event as a copy of the latest, so that edits carry on."""

from dataclasses import replace

from django.db import transaction

from games.registry import get_game
from tournaments import clock
from tournaments.events import audit
from tournaments.events.changes import EVENTS
from tournaments.events.entrants.roster import enter, read_roster
from tournaments.events.models import Event, Recurrence
from tournaments.events.organizations import followers
from tournaments.events.organizations.memberships import able_staff
from tournaments.events.organizations.roles import ORGANIZING_ROLES
from tournaments.events.setup.stored_terms import store_terms, terms_of
from tournaments.events.setup.terms import Terms, shared_options
from tournaments.notices.outbox import refresh_pages


@transaction.atomic
def create_next(recurrence_id: int) -> None:
    """There is always one event to come, and never two. Dates that have passed are skipped.

    A series that a moderator has hidden waits until it is shown again.
    """
    recurrence = Recurrence.objects.select_for_update(no_key=True).get(pk=recurrence_id)
    latest = recurrence.events.order_by("occurrence").last()
    if latest and not (latest.is_yet_to_start or latest.is_hidden or recurrence.stopped_at):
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
    starts_at = recurrence.next_after(max(latest.starts_at, clock.now()))
    store_terms(event, replace(_next_turn(latest, recurrence), starts_at=starts_at))
    enter(event, [team.players for team in read_roster(latest).values() if not team.people])
    audit.record(None, event, "event-repeated", "Created the event as the next of its series.")
    followers.announce(event)
    refresh_pages(EVENTS)
    refresh_pages(f"event:{latest.pk}")


def _next_turn(latest: Event, recurrence: Recurrence) -> Terms:
    """The next game of the rotation. Options that only it has are as they were at its last turn."""
    terms = terms_of(latest)
    if not terms.rotation:
        return terms
    key, *later = terms.rotation
    game = get_game(key)
    turns = recurrence.events.filter(game=key, rules_version=game.version).order_by("occurrence")
    own = last.options if (last := turns.last()) and last.team_size == latest.team_size else {}
    options = game.settle_options(game.max_seats, own | shared_options(terms, game))
    return replace(terms, game=game, options=options, rotation=(*later, latest.game))
