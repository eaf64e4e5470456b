"""An event before anyone but its staff can see it: drafted or cloned, then published or deleted."""

from dataclasses import replace

from django.conf import settings
from django.db import transaction

from games.refusal import Refusal
from games.registry import get_game
from tournaments.core import clock
from tournaments.events import followers, news
from tournaments.events.actions.entrants import claims
from tournaments.events.actions.setup.stored_terms import (
    schedule,
    store_recurrence,
    store_terms,
    terms_of,
)
from tournaments.events.entries import entry_invitations
from tournaments.events.entries.roster import enter
from tournaments.events.models import Event, Recurrence
from tournaments.events.news import News
from tournaments.events.placeholders import discard_unentered
from tournaments.events.reads.lineups import read_roster
from tournaments.events.settings.checks import settle_terms
from tournaments.events.settings.terms import BadTerm, Terms
from tournaments.events.staff_actions import organizer_action
from tournaments.messages import Wording
from tournaments.organizations import audit
from tournaments.organizations.models import Organization
from tournaments.organizations.roles import choose_organization, require_active
from tournaments.players.models import Player

_ENTERED = Wording(
    "entry.published", "The organizer has entered you in {event}. Withdraw if you cannot come."
)


@transaction.atomic
def draft_event(actor: Player, terms: Terms, organization: str = "") -> Event:
    """`organization` is a slug. Without one, the event is the actor's own."""
    event = _store_draft(actor, choose_organization(actor, organization), terms)
    audit.record(actor, event, "event-drafted", "Created the event.")
    return event


@organizer_action
def clone_event(actor: Player, original: Event, *, with_entrants: bool = False) -> Event:
    """Makes a draft on the same terms, for the next time that its weekday comes round.

    It does not repeat, since two series would then run side by side.
    """
    original.require_shown()
    require_active(original.organization)
    weekly = Recurrence(
        rule=Recurrence.Rule.WEEKLY, first_at=original.starts_at, time_zone=original.time_zone
    )
    starts_at = weekly.next_after(max(original.starts_at, clock.now()))
    game = get_game(original.game)
    terms = replace(terms_of(original), game=game, starts_at=starts_at, repeats="", rotation=())
    event = _store_draft(actor, original.organization, terms)
    if with_entrants:
        _carry_over(actor, event, _still_entered(original))
        claims.copy_unused_claims(original, event)
    audit.record(actor, event, "event-cloned", "Cloned it from {name}.", name=original.name)
    return event


@organizer_action
def publish_event(actor: Player, event: Event) -> Event:
    """Publishes a draft.

    Twice is as once.
    """
    if not event.is_draft:
        return event
    event.require_shown()
    require_active(event.organization)
    if problem := obstacle(event):
        raise problem
    event.status = Event.Status.SCHEDULED
    event.save(update_fields=["status"])
    schedule(event)
    audit.record(actor, event, "event-published", "Published the event.")
    followers.announce(event)
    entered = News("event-entered", _ENTERED(event=event.name), event.starts_at, by_mail=True)
    news.tell_all(event, read_roster(event).values(), entered)
    entry_invitations.send_held(event)
    return event


def obstacle(draft: Event) -> BadTerm | None:
    """What must be edited before it can be published."""
    if draft.starts_at <= clock.now():
        return BadTerm("starts_at", "Its start has passed. Choose a later one, then publish.")
    # With entrants who were prepared, a closed door may be just what is wanted.
    if draft.has_closed and _expected(draft) < draft.min_entrants:
        message = "Registration would be closed already. Close it at the start, or start later."
        return BadTerm("closes_before_s", message)
    return None


@organizer_action
def delete_draft(actor: Player, event: Event) -> None:
    if not event.is_draft:
        raise Refusal("not_a_draft", "Only a draft can be deleted. Cancel the event instead.")
    text = "Deleted the draft {name}."
    audit.record(actor, event.organization, "draft-deleted", text, name=event.name)
    discard_draft(event)


def discard_draft(event: Event) -> None:
    """The caller holds its lock."""
    event.entries.all().delete()
    discard_unentered(event.pk)
    event.delete()
    if event.recurrence:
        event.recurrence.delete()


def _store_draft(actor: Player, organization: Organization, terms: Terms) -> Event:
    most = settings.LIMITS.events_a_day
    audit.require_quota(actor, most, "events", "event-drafted", "event-cloned")
    event = Event(
        organization=organization,
        created_by=actor,
        clock_rate=settings.CLOCK_RATE,
        status=Event.Status.DRAFT,
    )
    store_terms(event, settle_terms(terms))
    store_recurrence(event, terms.repeats)
    return event


def _expected(draft: Event) -> int:
    invited = entry_invitations.invitations_to(draft).filter(replaces=None)
    return draft.entries.count() + invited.count()


def _carry_over(actor: Player, clone: Event, teams: list[list[Player]]) -> None:
    """An account accepted the original and not the clone, so it is invited instead.

    A guest is entered, and has an invitation as well for the day that they get an account.
    """
    entered, invited = [], []
    for team in teams:
        asked = [one for one in team if entry_invitations.needs_invitation(one, actor)]
        entered.append([one for one in team if one not in asked])
        invited += [
            (one, next((other for other in team if other != one), None))
            for one in team
            if one in asked or one.is_guest
        ]
    enter(clone, [team for team in entered if team])
    entry_invitations.invite_again(actor, clone, invited)


def _still_entered(event: Event) -> list[list[Player]]:
    banned = set(event.organization.bans.values_list("player", flat=True))
    teams = (
        [
            one
            for one in team.players
            if not (one.deleted_at or one.banned_at or banned & {one.pk, one.owner_id})
        ]
        for team in read_roster(event).values()
        if not team.is_gone
    )
    return [players for players in teams if players]
