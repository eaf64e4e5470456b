"""Invitations to join a ladder. Joining it accepts one."""

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from frontend.api.endpoints import Listing
from frontend.api.ranked.ladder_shapes import LadderInvitationSerializer
from frontend.api.ranked.ladders import OnLadder
from tournaments.ranked.ladders import invitations, organizing
from tournaments.ranked.models import LadderInvitation


class Sent(OnLadder, Listing):
    """For the organizers: who has been invited and has not accepted."""

    read_scope = "read"
    serializer_class = LadderInvitationSerializer

    def get_queryset(self) -> QuerySet[LadderInvitation]:
        organizing.require_organizer(self.actor, self.ladder)
        return invitations.invitations_to(self.ladder)


class OneSent(OnLadder):
    scope = "organize"

    @extend_schema(responses={204: None})
    def delete(self, request: Request, ladder_id: str, player_id: int) -> Response:
        """Takes back an invitation to a ladder that has no answer yet."""
        organizing.withdraw_invitation(self.actor, self.ladder.pk, player_id)
        return Response(status=204)


class Received(Listing):
    """The invitations to ladders that the caller can answer."""

    read_scope = "read"
    serializer_class = LadderInvitationSerializer

    def get_queryset(self) -> QuerySet[LadderInvitation]:
        return invitations.open_invitations().filter(player=self.actor)


class Decline(OnLadder):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, ladder_id: str) -> Response:
        """Declines the caller's invitation."""
        invitations.decline_invitation(self.actor, self.ladder.pk)
        return Response(status=204)
