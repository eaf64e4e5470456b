"""Who belongs to an organization's staff, and in which role."""

from django.db.models import QuerySet

from games.refusal import Refusal
from tournaments.core.precompiled import precompiled
from tournaments.organizations.models import Membership, Organization
from tournaments.players.models import Player

Role = Membership.Role
ORGANIZING_ROLES = (Role.OWNER, Role.ORGANIZER)
STAFF_ROLES = (*ORGANIZING_ROLES, Role.REFEREE)


def personal_organization(player: Player) -> Organization:
    """Made on first use, so that no form stands before someone's first event."""
    if player.user_id is None:
        raise Refusal("account_needed", "Sign up to organize an event.")
    organization, _ = Organization.objects.get_or_create(personal_of=player)
    organization.memberships.get_or_create(player=player, defaults={"role": Role.OWNER})
    return organization


def organizations_run_by(player: Player) -> QuerySet[Organization]:
    """Those in whose name the player may create an event."""
    run = Organization.objects.filter(
        memberships__player=player,
        memberships__role__in=ORGANIZING_ROLES,
        hidden_at=None,
        closed_at=None,
    )
    return run.select_related("personal_of").order_by("name", "pk")


def choose_organization(actor: Player, slug: str = "") -> Organization:
    """The one that is to own a new event. Without a slug it is the actor's personal one."""
    organization = _named(actor, slug) if slug else personal_organization(actor)
    require_active(organization)
    return organization


def require_active(organization: Organization) -> None:
    """Before anything new is made in its name."""
    organization.require_shown()
    if organization.closed_at:
        raise Refusal("organization_closed", "This organization has closed. Choose another.")


@precompiled
def _roles(player_id: int, organization_id: int) -> QuerySet[Membership, str]:
    memberships = Membership.objects.filter(organization=organization_id, player=player_id)
    return memberships.values_list("role", flat=True)


def role_of(player: Player | None, organization_id: int) -> Role | None:
    if player is None or player.user_id is None:
        return None
    return next(map(Role, _roles(player.pk, organization_id)), None)


def require_owner(actor: Player, organization: Organization) -> None:
    if role_of(actor, organization.pk) != Role.OWNER:
        raise Refusal("not_owner", "Only this organization's owners can do that.")


def require_account(actor: Player) -> None:
    if actor.user_id is None:
        raise Refusal("account_needed", "Sign up first: organizations are for accounts.")


def lock_organization(organization_id: int) -> Organization:
    """Whoever changes its people holds this lock, and checks their own rights under it."""
    return Organization.objects.select_for_update(no_key=True).get(pk=organization_id)


def lock_as_owner(actor: Player, organization_id: int) -> Organization:
    organization = lock_organization(organization_id)
    require_owner(actor, organization)
    return organization


def _named(actor: Player, slug: str) -> Organization:
    running = actor.memberships.filter(role__in=ORGANIZING_ROLES).select_related("organization")
    for membership in running:
        if membership.organization.slug == slug:
            return membership.organization
    raise Refusal("not_organizer", "Choose an organization in which you are an organizer.")
