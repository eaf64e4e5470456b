"""Who belongs to an organization, and as what. One that is open always has an owner."""

from django.db import transaction
from django.db.models import Q, QuerySet

from games.refusal import Refusal
from tournaments.core import clock
from tournaments.messages import Wording
from tournaments.notices.outbox import notify
from tournaments.organizations import audit
from tournaments.organizations.invitations import withdraw_invitations
from tournaments.organizations.models import Membership, Organization
from tournaments.organizations.models.organizations import new_slug
from tournaments.organizations.roles import (
    STAFF_ROLES,
    Role,
    lock_as_owner,
    lock_organization,
    require_account,
    require_active,
)
from tournaments.players.models import Player

_NEW_ROLE = {
    Role.OWNER: Wording("staff.now-owner", "Your role in {organization} is now: owner."),
    Role.ORGANIZER: Wording(
        "staff.now-organizer", "Your role in {organization} is now: organizer."
    ),
    Role.REFEREE: Wording("staff.now-referee", "Your role in {organization} is now: referee."),
    Role.MEMBER: Wording("staff.now-member", "Your role in {organization} is now: member."),
}


@transaction.atomic
def join_organization(actor: Player, organization_id: int) -> None:
    """As a member, who hears of its public events and has no rights."""
    require_account(actor)
    organization = lock_organization(organization_id)
    require_active(organization)
    _, is_new = organization.memberships.get_or_create(player=actor, defaults={"role": Role.MEMBER})
    if is_new:
        audit.record(actor, organization, "member-joined", "Became a member.")


@transaction.atomic
def leave_organization(actor: Player, organization_id: int) -> None:
    organization = lock_organization(organization_id)
    if membership := organization.memberships.filter(player=actor).first():
        _give_up_role(organization, membership)
        membership.delete()
        audit.record(actor, organization, "member-left", "Left the organization.")


@transaction.atomic
def change_role(actor: Player, organization_id: int, player_id: int, role: str) -> None:
    organization = lock_as_owner(actor, organization_id)
    membership = _find(organization, player_id)
    if role not in Role.values:
        raise Refusal("bad_role", "Choose owner, organizer, referee or member.")
    if role == membership.role:
        return
    if membership.role == Role.MEMBER:
        raise Refusal("invitation_needed", "A member joins the staff by invitation. Send one.")
    _give_up_role(organization, membership)
    _give_role(actor, organization, membership, Role(role))


@transaction.atomic
def remove_member(actor: Player, organization_id: int, player_id: int) -> None:
    organization = lock_as_owner(actor, organization_id)
    membership = _find(organization, player_id)
    _give_up_role(organization, membership)
    membership.delete()
    withdraw_invitations(organization.invitations.filter(invitee=player_id))
    text, who = "Removed {who} ({role}).", membership.player
    audit.record(actor, organization, "member-removed", text, who=who, role=membership.role)


def leave_all_organizations(player: Player) -> None:
    """For a deleted account, which cannot be refused as a last owner is."""
    player.invitations.all().delete()
    for organization_id in player.memberships.values_list("organization", flat=True):
        with transaction.atomic():
            organization = lock_organization(organization_id)
            if organization.memberships.filter(player=player).delete()[0]:
                withdraw_invitations(organization.invitations.filter(created_by=player))
                audit.record(player, organization, "member-left", "Left the organization.")
                keep_an_owner(organization)


def able_staff(organization: Organization) -> list[Membership]:
    """Those who can sign in, or will when a suspension ends. The most senior come first."""
    is_allowed = Q(player__banned_at=None) | Q(player__banned_until__isnull=False)
    staff = _present(organization).filter(
        is_allowed, role__in=STAFF_ROLES, player__user__is_active=True
    )
    in_order = staff.select_related("player").order_by("pk")
    return sorted(in_order, key=lambda one: STAFF_ROLES.index(Role(one.role)))


def keep_an_owner(organization: Organization) -> None:
    """The most senior of the staff inherits. No member does, since anyone can be one.

    With no staff left it closes, and `fair_play.closing` ends what it had on.
    """
    heir = next(iter(able_staff(organization)), None)
    if heir is None:
        organization.closed_at = clock.now()
        if organization.personal_of_id:  # What it says of itself is about a person who has left.
            organization.name, organization.slug, organization.description = "", new_slug(), ""
        organization.save()
        organization.memberships.all().delete()
        withdraw_invitations(organization.invitations.all())
        audit.record(None, organization, "organization-closed", "Closed: no staff was left.")
    elif heir.role != Role.OWNER:
        _give_role(None, organization, heir, Role.OWNER)


def _present(organization: Organization) -> QuerySet[Membership]:
    """A deleted account keeps its rows until a worker has settled its departure."""
    return organization.memberships.filter(player__deleted_at=None)


def _find(organization: Organization, player_id: int) -> Membership:
    if membership := _present(organization).filter(player=player_id).first():
        return membership
    raise Refusal("not_a_member", "That person is not in this organization. Reload the list.")


def _give_up_role(organization: Organization, membership: Membership) -> None:
    """An owner's invitations go with the role, or they could let themselves back in."""
    if membership.role != Role.OWNER:
        return
    if membership.player_id == organization.personal_of_id:
        message = "A personal organization keeps its founder as an owner. Create another to share."
        raise Refusal("personal_organization", message)
    if not any(one.role == Role.OWNER and one != membership for one in able_staff(organization)):
        raise Refusal("last_owner", "An organization needs an owner. Make someone else one first.")
    withdraw_invitations(organization.invitations.filter(created_by=membership.player_id))


def _give_role(
    actor: Player | None, organization: Organization, membership: Membership, role: Role
) -> None:
    who, was = membership.player, membership.role
    membership.role = role
    membership.save(update_fields=["role"])
    text = "Changed the role of {who} from {was} to {role}."
    audit.record(actor, organization, "role-changed", text, who=who, was=was, role=role.value)
    if who != actor:
        word = _NEW_ROLE[role](organization=organization.mention)
        notify([who.pk], "role-changed", word, organization.get_absolute_url())
