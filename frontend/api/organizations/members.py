"""Who belongs to an organization, and as what."""

from django.db.models import QuerySet
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from frontend.api.endpoints import Listing
from frontend.api.organizations.access import InOrganization, Managed
from frontend.api.organizations.shapes import OrganizationNameSerializer
from frontend.api.permissions import require_scope
from frontend.api.serializers import PlayerSerializer, Shape
from tournaments.events.reads.listings import memberships_shown_to
from tournaments.organizations import memberships
from tournaments.organizations.models import Membership
from tournaments.organizations.roles import STAFF_ROLES, Role, role_of


class RoleSerializer(Shape):
    role = serializers.ChoiceField(Role.values)


class MembershipSerializer(RoleSerializer):
    organization = OrganizationNameSerializer()
    player = PlayerSerializer()
    created_at = serializers.DateTimeField()


class MembershipFilter(filters.FilterSet):
    role = filters.MultipleChoiceFilter(choices=Role.choices, distinct=False)


class Memberships(Listing):
    queryset = Membership.objects.select_related("player", "organization__personal_of")
    serializer_class = MembershipSerializer
    filterset_class = MembershipFilter


class OwnMemberships(Memberships):
    """The caller's organizations, with their role in each."""

    read_scope = "read"

    def get_queryset(self) -> QuerySet[Membership]:
        return memberships_shown_to(self.actor).select_related("player")


class Members(Managed, Memberships):
    """For the staff: everyone in the organization, in the order of joining."""

    read_scope = "read"

    def get_queryset(self) -> QuerySet[Membership]:
        present = super().get_queryset().filter(player__deleted_at=None)
        return present.filter(organization__slug=self.kwargs.get("slug")).order_by("pk")


class Member(Managed):
    serializer_class = MembershipSerializer

    @extend_schema(request=RoleSerializer)
    def patch(self, request: Request, slug: str, player_id: int) -> Response:
        """Changes the role of one of the staff. A member joins the staff by invitation."""
        if changes := self.given(RoleSerializer, partial=True):
            memberships.change_role(self.actor, self.organization.pk, player_id, **changes)
        return self.reply(self.organization.memberships.get(player=player_id))

    def delete(self, request: Request, slug: str, player_id: int) -> Response:
        """Removes someone from the organization."""
        memberships.remove_member(self.actor, self.organization.pk, player_id)
        return Response(status=204)


@InOrganization.posts(shows=MembershipSerializer)
def join(view: InOrganization, slug: str) -> Membership:
    """Makes the caller a member, who hears of its public events."""
    memberships.join_organization(view.actor, view.organization.pk)
    return view.organization.memberships.get(player=view.actor)


@InOrganization.posts()
def leave(view: InOrganization, slug: str) -> None:
    """Gives up the caller's membership, and any role.

    For one of the staff, a token needs `organize` too.
    """
    if role_of(view.actor, view.organization.pk) in STAFF_ROLES:
        require_scope(view.caller, "organize")
    memberships.leave_organization(view.actor, view.organization.pk)
