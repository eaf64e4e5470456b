"""Offers of a role on an organization's staff: making them, and answering them."""

from django.db.models import QuerySet
from django.http import Http404
from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from frontend.api.endpoints import Endpoint, Listing
from frontend.api.organizations.access import Managed
from frontend.api.organizations.members import MembershipSerializer
from frontend.api.organizations.shapes import OrganizationNameSerializer
from frontend.api.serializers import PlayerSerializer, Shape
from frontend.links import absolute
from tournaments.organizations import invitations
from tournaments.organizations.models import Invitation, Membership, Organization
from tournaments.organizations.roles import STAFF_ROLES

_ROLES = [role.value for role in STAFF_ROLES]


class InvitationSerializer(Shape):
    id = serializers.IntegerField()
    organization = OrganizationNameSerializer()
    role = serializers.ChoiceField(_ROLES)
    invitee = PlayerSerializer(allow_null=True, help_text="Null for a link.")
    created_by = PlayerSerializer()
    expires_at = serializers.DateTimeField()


class NewInvitationSerializer(Shape):
    role = serializers.ChoiceField(_ROLES)
    username = serializers.CharField(
        required=False, help_text="Or the name that pages show. Without one, it is a link."
    )


class MadeInvitationSerializer(Shape):
    invitation = InvitationSerializer()
    url = serializers.CharField(allow_null=True, help_text="The link, which is shown only here.")


class Invitations(Managed, Listing):
    """For the staff: the invitations that are open."""

    read_scope = "read"
    serializer_class = InvitationSerializer

    def get_queryset(self) -> QuerySet[Invitation]:
        return invitations.open_invitations().filter(organization=self.organization).order_by("pk")

    @extend_schema(request=NewInvitationSerializer, responses={201: MadeInvitationSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Invites an account, or makes a link that works once."""
        given, url = self.given(NewInvitationSerializer), None
        made: Invitation | None
        if "username" in given:
            made = invitations.invite_by_name(self.actor, self.organization.pk, **given)
        else:
            secret = invitations.invite_by_link(self.actor, self.organization.pk, **given)
            made = invitations.invitation_by_link(secret)
            url = absolute(reverse("invitation-link", args=[secret]))
        return Response(MadeInvitationSerializer({"invitation": made, "url": url}).data, 201)


@Managed.deletes()
def revoke(view: Managed, slug: str, invitation_id: int) -> None:
    """Revokes an invitation."""
    invitations.revoke_invitation(view.actor, view.organization.pk, invitation_id)


@Endpoint.lists(InvitationSerializer, read_scope="read")
def list_own_invitations(view: Endpoint) -> QuerySet[Invitation]:
    """The invitations that wait for the caller's answer."""
    return invitations.open_invitations().filter(invitee=view.actor).order_by("pk")


class Invited(Endpoint):
    scope = "organize"

    def answer(self, result: Organization) -> Membership:
        return result.memberships.get(player=self.actor)


@Endpoint.gets(InvitationSerializer, tag="organizations")
def show_link(view: Endpoint, secret: str) -> Invitation:
    """What an invitation's link offers. `secret` is the link's last part."""
    if invitation := invitations.invitation_by_link(secret):
        return invitation
    raise Http404


accept = Invited.calling(
    invitations.accept_invitation,
    "Takes the role that the caller was invited to.",
    shows=MembershipSerializer,
)
decline = Invited.calling(invitations.decline_invitation, "Turns an invitation down.")
accept_link = Invited.calling(
    invitations.accept_link,
    "Takes the role, and uses the link up.",
    shows=MembershipSerializer,
    tag="organizations",
)
