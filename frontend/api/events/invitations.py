"""Invitations to enter an event, which an organizer sends by adding "@name" to its entrants."""

from django.db.models import QuerySet

from frontend.api.endpoints import Listing
from frontend.api.events import entrant_shapes as shapes
from frontend.api.events.access import ForReferees, InEvent
from tournaments.events.actions.entrants import answers
from tournaments.events.entries import entry_invitations
from tournaments.events.models import EntryInvitation


class Sent(ForReferees, Listing):
    """For the staff: who has been invited and has not accepted."""

    read_scope = "read"
    serializer_class = shapes.EntryInvitationSerializer

    def get_queryset(self) -> QuerySet[EntryInvitation]:
        return entry_invitations.invitations_to(self.event)


class Received(Listing):
    """The invitations to events that the caller can answer, for themself and for their bots."""

    read_scope = "read"
    serializer_class = shapes.EntryInvitationSerializer

    def get_queryset(self) -> QuerySet[EntryInvitation]:
        return entry_invitations.invitations_for(self.actor)


accept = InEvent.calling(
    answers.accept_invitation,
    "Enters the caller, or their bot. In a full event they go on the waitlist.",
    shows=shapes.LineupSerializer,
    tags=["invitations"],
)
decline = InEvent.calling(
    answers.decline_invitation, "Declines for the caller, or for their bot.", tags=["invitations"]
)
