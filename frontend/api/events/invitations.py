"""Invitations to enter an event, which an organizer sends by adding "@name" to its entrants."""

from django.db.models import QuerySet

from frontend.api.endpoints import Endpoint
from frontend.api.events import entrant_shapes as shapes
from frontend.api.events.access import ForReferees, InEvent
from tournaments.events.actions.entrants import answers
from tournaments.events.entries import entry_invitations
from tournaments.events.models import EntryInvitation


@ForReferees.lists(shapes.EntryInvitationSerializer, read_scope="read")
def list_sent(view: ForReferees, event_id: str) -> QuerySet[EntryInvitation]:
    """For the staff: who has been invited and has not accepted."""
    return entry_invitations.invitations_to(view.event)


@Endpoint.lists(shapes.EntryInvitationSerializer, read_scope="read")
def list_received(view: Endpoint) -> QuerySet[EntryInvitation]:
    """The invitations to events that the caller can answer, for themself and for their bots."""
    return entry_invitations.invitations_for(view.actor)


accept = InEvent.calling(
    answers.accept_invitation,
    "Enters the caller, or their bot. In a full event they go on the waitlist.",
    shows=shapes.LineupSerializer,
    tag="invitations",
)
decline = InEvent.calling(
    answers.decline_invitation, "Declines for the caller, or for their bot.", tag="invitations"
)
