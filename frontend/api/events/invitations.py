"""Invitations to enter an event, which an organizer sends by adding "@name" to its entrants."""

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from frontend.api.endpoints import Listing
from frontend.api.events import entrant_shapes as shapes
from frontend.api.events.access import ForOrganizers, ForReferees, InEvent
from tournaments.events.actions.entrants import answers
from tournaments.events.actions.entrants.admissions import withdraw_invitation
from tournaments.events.entries import entry_invitations
from tournaments.events.models import EntryInvitation


class Sent(ForReferees, Listing):
    """For the staff: who has been invited and has not accepted."""

    read_scope = "read"
    serializer_class = shapes.EntryInvitationSerializer

    def get_queryset(self) -> QuerySet[EntryInvitation]:
        return entry_invitations.invitations_to(self.event)


class OneSent(ForOrganizers):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, event_id: str, player_id: int) -> Response:
        """Takes back an invitation that has no answer yet."""
        withdraw_invitation(self.actor, event_id, player_id)
        return Response(status=204)


class Received(Listing):
    """The invitations to events that the caller can answer, for themself and for their bots."""

    read_scope = "read"
    serializer_class = shapes.EntryInvitationSerializer

    def get_queryset(self) -> QuerySet[EntryInvitation]:
        return entry_invitations.invitations_for(self.actor)


class Accept(InEvent):
    serializer_class = shapes.LineupSerializer

    @extend_schema(request=None)
    def post(self, request: Request, event_id: str, player_id: int) -> Response:
        """Enters the caller, or their bot. In a full event they go on the waitlist."""
        return self.reply(answers.accept_invitation(self.actor, event_id, player_id))


class Decline(InEvent):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, event_id: str, player_id: int) -> Response:
        """Declines for the caller, or for their bot."""
        answers.decline_invitation(self.actor, event_id, player_id)
        return Response(status=204)
