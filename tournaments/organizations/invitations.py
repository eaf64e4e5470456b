"""How someone joins an organization's staff: invited by name, or by a link that works once."""

import secrets
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet

from games.refusal import Refusal
from tournaments.core import clock
from tournaments.messages import Wording
from tournaments.notices.approval import send_invitations
from tournaments.notices.models import Notice
from tournaments.notices.outbox import retract_notices
from tournaments.organizations import audit
from tournaments.organizations.models import Invitation, Organization
from tournaments.organizations.roles import (
    STAFF_ROLES,
    Role,
    lock_as_owner,
    lock_organization,
    require_account,
    role_of,
)
from tournaments.players.finding import HOW_TO_NAME, account_named
from tournaments.players.models import Player
from tournaments.players.tokens import digest_of

LASTS = timedelta(days=7)
INVITED = "invited"

_INVITES: dict[str, Wording] = {
    Role.OWNER: Wording("staff.invited-as-owner", "{organization} invites you to join as owner."),
    Role.ORGANIZER: Wording(
        "staff.invited-as-organizer", "{organization} invites you to join as organizer."
    ),
    Role.REFEREE: Wording(
        "staff.invited-as-referee", "{organization} invites you to join as referee."
    ),
}


def open_invitations() -> QuerySet[Invitation]:
    standing = Invitation.objects.filter(expires_at__gt=clock.now(), created_by__deleted_at=None)
    return standing.select_related("organization__personal_of", "invitee", "created_by")


def invitation_by_link(secret: str) -> Invitation | None:
    return open_invitations().filter(digest=digest_of(secret)).first()


@transaction.atomic
def invite_by_link(actor: Player, organization_id: int, role: str) -> str:
    """The link's secret, which cannot be shown again."""
    organization, secret = _offering(actor, organization_id, role), secrets.token_urlsafe(24)
    organization.invitations.create(
        role=role, digest=digest_of(secret), created_by=actor, expires_at=clock.now() + LASTS
    )
    text = "Made a link that invites one {role}."
    audit.record(actor, organization, "invitation-made", text, role=role)
    return secret


@transaction.atomic
def invite_by_name(actor: Player, organization_id: int, role: str, username: str) -> Invitation:
    """It replaces an earlier one to the same account, and needs no secret: they sign in."""
    organization, invitee = _offering(actor, organization_id, role), _account_named(username)
    if not _is_promotion(invitee, organization, role):
        raise Refusal("already_staff", f"{invitee} is on the staff. Change their role in the list.")
    withdraw_invitations(organization.invitations.filter(invitee=invitee))
    invitation = organization.invitations.create(
        role=role, invitee=invitee, created_by=actor, expires_at=clock.now() + LASTS
    )
    word = _INVITES[role](organization=organization.mention)
    notice = Notice(
        player=invitee,
        kind=INVITED,
        message=word,
        letter=word,
        path=invitation_path(invitation),
        expires_at=invitation.expires_at,
    )
    send_invitations(actor, [notice])
    text = "Invited {who} as {role}."
    audit.record(actor, organization, "invitation-made", text, who=invitee, role=role)
    return invitation


@transaction.atomic
def revoke_invitation(actor: Player, organization_id: int, invitation_id: int) -> None:
    organization = lock_as_owner(actor, organization_id)
    chosen = organization.invitations.filter(pk=invitation_id)
    if (invitation := chosen.first()) is None:
        raise Refusal("invitation_gone", "That invitation has been used or revoked already.")
    withdraw_invitations(chosen)
    text, who = "Revoked the invitation of {who} as {role}.", invitation.invitee or "anyone"
    audit.record(actor, organization, "invitation-revoked", text, who=who, role=invitation.role)


def accept_link(actor: Player, secret: str) -> Organization:
    return _accept(actor, open_invitations().filter(digest=digest_of(secret)))


def accept_invitation(actor: Player, invitation_id: int) -> Organization:
    return _accept(actor, open_invitations().filter(pk=invitation_id, invitee=actor))


@transaction.atomic
def decline_invitation(actor: Player, invitation_id: int) -> None:
    chosen = open_invitations().filter(pk=invitation_id, invitee=actor)
    invitation = _locked(chosen)
    withdraw_invitations(chosen)
    text = "Declined to join as {role}."
    audit.record(actor, invitation.organization, "invitation-declined", text, role=invitation.role)


def withdraw_invitations(invitations: QuerySet[Invitation]) -> None:
    for invitation in invitations.exclude(invitee=None):
        retract_notices([invitation.invitee_id], path=invitation_path(invitation))
    invitations.delete()


def invitation_path(invitation: Invitation) -> str:
    return f"/invitations/{invitation.pk}/"


@transaction.atomic
def _accept(actor: Player, chosen: QuerySet[Invitation]) -> Organization:
    require_account(actor)
    invitation = _locked(chosen)
    organization, role = invitation.organization, invitation.role
    # An owner who tries out a link neither uses it up nor steps down.
    if not _is_promotion(actor, organization, role):
        raise Refusal("already_staff", "You already have that role, or a higher one.")
    withdraw_invitations(chosen)
    organization.memberships.update_or_create(player=actor, defaults={"role": role})
    text, by = "Joined as {role}, invited by {by}.", invitation.created_by
    audit.record(actor, organization, "invitation-accepted", text, role=role, by=by)
    return organization


def _locked(chosen: QuerySet[Invitation]) -> Invitation:
    """It is read again under the lock, so of two who use one link only the first gets in."""
    if invitation := chosen.first():
        lock_organization(invitation.organization_id)
        invitation = chosen.first()
    if invitation is None:
        message = "This invitation has been used, revoked or has expired. Ask for a new one."
        raise Refusal("invitation_gone", message)
    return invitation


def _offering(actor: Player, organization_id: int, role: str) -> Organization:
    organization = lock_as_owner(actor, organization_id)
    organization.require_shown()
    if role not in STAFF_ROLES:
        raise Refusal("bad_role", "Choose owner, organizer or referee.")
    audit.require_quota(actor, settings.LIMITS.invitations_a_day, "invitations", "invitation-made")
    withdraw_invitations(organization.invitations.filter(expires_at__lte=clock.now()))
    return organization


def _account_named(username: str) -> Player:
    if account := account_named(username):
        return account
    raise Refusal("no_such_account", f"No account has that name. {HOW_TO_NAME} Or make a link.")


def _is_promotion(player: Player, organization: Organization, role: str) -> bool:
    now = role_of(player, organization.pk)
    return now is None or Role.values.index(role) < Role.values.index(now)
