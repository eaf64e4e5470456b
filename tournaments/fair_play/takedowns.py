"""Hides or cancels an event, an organization, a ladder or a circuit, and restores it.

The takedowns that stand are the facts. Each row's `hidden_at` is worked out from them, so
restoring an organization does not show an event that was hidden for a reason of its own.
"""

from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet

from games.refusal import Refusal
from tournaments.core import clock
from tournaments.events import followers
from tournaments.events.actions.setup.publicity import relist_matches, unlist_matches
from tournaments.events.changes import EVENTS, note_change
from tournaments.events.models import Event, Recurrence
from tournaments.fair_play import closing, moderators, news, reports
from tournaments.fair_play.models import Decision, Kind, Takedown
from tournaments.fair_play.own_cases import OwnCases
from tournaments.fair_play.publications import (
    Publication,
    about,
    columns_for,
    kind_of,
    organization_of,
)
from tournaments.messages import Message, Wording
from tournaments.notices.outbox import refresh_pages
from tournaments.organizations import audit
from tournaments.organizations.invitations import withdraw_invitations
from tournaments.organizations.memberships import able_staff, keep_an_owner
from tournaments.organizations.models import Organization
from tournaments.organizations.roles import ORGANIZING_ROLES, STAFF_ROLES, lock_organization
from tournaments.players.models import Player

PUBLIC_REASON = "A moderator cancelled it."
"""The moderator's own words are for its staff."""
ORGANIZER_BANNED = "The only person who ran it is banned."

_HIDDEN = Wording("takedown.hidden", "A moderator has hidden {name}. The reason given: {reason}")
_CANCELLED = Wording(
    "takedown.cancelled", "A moderator has cancelled {name}. The reason given: {reason}"
)
_RESTORED = Wording("takedown.restored", "A moderator has restored {name}.")
_OWN_PAGE = Wording("takedown.own-page", "your organizer's page")


@transaction.atomic
def hide(actor: Player, publication: Publication, reason: str) -> None:
    """With an event's other dates, or with all that an organization has."""
    reason = begin_decision(actor, publication, reason)
    if _own_takedowns(publication).filter(hides=True).exists():
        raise Refusal("already_hidden", "It is hidden already.")
    _hide(actor, publication, reason)
    tell_staff(publication, _HIDDEN(name=name_of(publication), reason=reason))


@transaction.atomic
def cancel(actor: Player, publication: Publication, reason: str, *, hide: bool = True) -> None:
    """Events are cancelled and stop repeating. Ladders, circuits and organizations close."""
    reason = begin_decision(actor, publication, reason)
    if not can_cancel(publication):
        raise Refusal("already_over", "It is over already. You can still hide it.")
    if hide and not _own_takedowns(publication).filter(hides=True).exists():
        _hide(actor, publication, reason)
    _cancel(actor, publication, reason)
    tell_staff(publication, _CANCELLED(name=name_of(publication), reason=reason))


@transaction.atomic
def restore(actor: Player, publication: Publication, reason: str) -> None:
    """Shows it again, and reopens what was closed if somebody is there to run it."""
    reason = begin_decision(actor, publication, reason)
    if not _own_takedowns(publication).exists():
        advice = " Restore its organization." if publication.is_hidden else ""
        raise Refusal("not_taken_down", f"It was not taken down by itself.{advice}")
    _restore(actor, publication, _own_takedowns(publication), reason)


def follow_ban(actor: Player, player: Player) -> None:
    """What only they ran is taken down. What others help to run keeps an owner."""
    for organization in moderators.lock_organizations_of(player):
        withdraw_invitations(organization.invitations.filter(created_by=player))
        if _can_be_run(organization):
            keep_an_owner(organization)
        else:
            _hide(actor, organization, ORGANIZER_BANNED, is_from_ban=True)
            _cancel(actor, organization, ORGANIZER_BANNED, is_from_ban=True)
            tell_staff(organization, _HIDDEN(name=name_of(organization), reason=ORGANIZER_BANNED))


def follow_earlier_bans() -> None:
    """A ban under the first release took nothing down, so what it left running is cancelled.

    Nothing is hidden: the results and trophies that people had at the upgrade stay in sight.
    """
    decided = Decision.objects.filter(kind=Kind.ORGANIZATION).values("organization")
    bans = Decision.objects.filter(
        action=Decision.Action.BAN,
        player__banned_at__isnull=False,
        player__banned_until=None,
        player__memberships__role__in=ORGANIZING_ROLES,
    )
    for ban in bans.select_related("moderator", "player").distinct().order_by("-pk"):
        assert ban.player
        running = ban.player.memberships.filter(role__in=ORGANIZING_ROLES).values("organization")
        run = Organization.objects.filter(pk__in=running, closed_at=None)
        for organization_id in run.exclude(pk__in=decided).values_list("pk", flat=True):
            with transaction.atomic():
                organization = lock_organization(organization_id)
                if _can_be_run(organization):
                    keep_an_owner(organization)
                elif closing.ongoing_in(organization):
                    _cancel(ban.moderator, organization, ORGANIZER_BANNED, is_from_ban=True)


def follow_lifting(actor: Player, player: Player, reason: str) -> None:
    for organization in moderators.lock_organizations_of(player):
        if not _can_be_run(organization):
            continue
        keep_an_owner(organization)
        if (from_ban := _own_takedowns(organization).filter(is_from_ban=True)).exists():
            _restore(actor, organization, from_ban, reason)


def can_cancel(publication: Publication) -> bool:
    if isinstance(publication, Organization):
        return publication.closed_at is None
    return bool(closing.ongoing_in(publication))


def takedowns_of(publication: Publication) -> QuerySet[Takedown]:
    """Its own and its organization's, the latest first."""
    covering = _own_takedowns(publication) | _own_takedowns(organization_of(publication))
    return covering.order_by("-pk")


def standing_takedowns(reader: Player) -> QuerySet[Takedown]:
    """The latest first."""
    return OwnCases(reader).other_takedowns().select_related("organization").order_by("-pk")


def name_of(publication: Publication) -> Message | str:
    """For its staff. A personal organization may have no name but its player's."""
    return publication.name or _OWN_PAGE()


def tell_staff(publication: Publication, message: Message) -> None:
    staff = organization_of(publication).memberships.filter(role__in=STAFF_ROLES)
    news.tell(staff.values_list("player", flat=True), message, news.RECORD_PATH, by_mail=True)


def begin_decision(actor: Player, publication: Publication, reason: str) -> str:
    """Decisions about one organization take turns, and read it as it is by then."""
    moderators.require_impartial(actor, publication)
    lock_organization(organization_of(publication).pk)
    publication.refresh_from_db()
    return moderators.require_reason(reason)


def _hide(actor: Player, publication: Publication, reason: str, **columns: Any) -> None:
    _store(publication, reason, hides=True, **columns)
    _apply(organization_of(publication))
    _log(actor, Decision.Action.HIDE, publication, reason, "A moderator hid the {kind} {name}.")
    reports.uphold_and_thank(actor, about(publication))


def _cancel(actor: Player, publication: Publication, reason: str, **columns: Any) -> None:
    if closed := closing.close(publication, PUBLIC_REASON):
        _store(publication, reason, hides=False, closed=closed, **columns)
    text = "A moderator cancelled the {kind} {name}."
    _log(actor, Decision.Action.CANCEL, publication, reason, text)
    reports.uphold_and_thank(actor, about(publication))


def _restore(
    actor: Player, publication: Publication, takedowns: QuerySet[Takedown], reason: str
) -> None:
    organization = organization_of(publication)
    is_open = organization.closed_at is None or publication == organization
    undone = takedowns if is_open and _can_be_run(organization) else takedowns.filter(hides=True)
    if not undone:
        raise Refusal("nobody_to_run", "Nobody could run it: its organizers are banned or gone.")
    unlisted = []
    for takedown in undone:
        closing.reopen(takedown.closed)
        unlisted += takedown.unlisted
    undone.delete()
    _apply(organization, unlisted)
    text = "A moderator restored the {kind} {name}."
    _log(actor, Decision.Action.RESTORE, publication, reason, text)
    tell_staff(publication, _RESTORED(name=name_of(publication)))


def _store(publication: Publication, reason: str, **columns: Any) -> None:
    columns |= columns_for(publication)
    Takedown.objects.create(reason=reason, created_at=clock.now(), **columns)


def _apply(organization: Organization, unlisted: Iterable[str] = ()) -> None:
    """Brings `hidden_at` into line with the takedowns, on all that the organization has."""
    hiding = list(Takedown.objects.filter(organization=organization, hides=True))

    def covered(kind: Kind) -> Q:
        if any(one.kind == Kind.ORGANIZATION for one in hiding):
            return Q(pk__isnull=False)
        return Q(pk__in=[one.key for one in hiding if one.kind == kind])

    _set_hidden(Organization.objects.filter(pk=organization.pk), covered(Kind.ORGANIZATION))
    _set_hidden(organization.circuits.all(), covered(Kind.CIRCUIT))
    for ladder in _set_hidden(organization.ladders.all(), covered(Kind.LADDER)):
        refresh_pages(f"ladder:{ladder.pk}")
    series = organization.events.filter(covered(Kind.EVENT)).exclude(recurrence=None)
    dates = covered(Kind.EVENT) | Q(recurrence__in=series.values("recurrence"))
    changed = _set_hidden(organization.events.all(), dates)
    # This waits for a worker that is adding a date just now, and has a restored series go on.
    repeats = Recurrence.objects.filter(pk__in=[event.recurrence_id for event in changed])
    repeats.filter(stopped_at=None).update(due_at=clock.now(), attempts=0)
    match_ids = {*unlisted, *(match_id for one in hiding for match_id in one.unlisted)}
    for event in [*changed, *_set_hidden(organization.events.all(), dates)]:
        if event.is_hidden:
            match_ids.update(unlist_matches(event))
        followers.announce(event)
        note_change(event.pk)
    refresh_pages(EVENTS)
    # Any takedown that stands can keep the rest, since all are read again at the next change.
    match_ids.difference_update(relist_matches(match_ids))
    for takedown in hiding:
        takedown.unlisted, match_ids = sorted(match_ids), set()
    Takedown.objects.bulk_update(hiding, ["unlisted"])
    if any(one.kind == Kind.ORGANIZATION for one in hiding):
        withdraw_invitations(organization.invitations.all())


def _set_hidden(rows: QuerySet[Any], is_covered: Q) -> list[Any]:
    """Returns those that have changed."""
    covered = rows.filter(is_covered).values("pk")
    wrong = Q(pk__in=covered, hidden_at=None) | (Q(hidden_at__isnull=False) & ~Q(pk__in=covered))
    changed = list(rows.filter(wrong).select_for_update(no_key=True).order_by("pk"))
    for row in changed:
        row.hidden_at = None if row.is_hidden else clock.now()
    rows.model.objects.bulk_update(changed, ["hidden_at"])
    return changed


def _log(
    actor: Player, action: Decision.Action, publication: Publication, reason: str, text: str
) -> None:
    """In the moderators' log, and in the one that its staff reads."""
    moderators.record(actor, action, publication, reason)
    where = publication if isinstance(publication, Event) else organization_of(publication)
    kind, name = kind_of(publication).value, publication.name
    audit.record(None, where, f"moderator-{action}", text, reason=reason, kind=kind, name=name)


def _own_takedowns(publication: Publication) -> QuerySet[Takedown]:
    return Takedown.objects.filter(about(publication), kind=kind_of(publication))


def _can_be_run(organization: Organization) -> bool:
    return any(one.role in ORGANIZING_ROLES for one in able_staff(organization))
