"""Invitations to join a ladder. Joining it accepts one."""

from django.db.models import QuerySet

from frontend.api.endpoints import Listing
from frontend.api.ranked.ladder_shapes import LadderInvitationSerializer
from frontend.api.ranked.ladders import OnLadder, RunsLadder
from tournaments.ranked.ladders import invitations, organizing
from tournaments.ranked.models import LadderInvitation


class Sent(OnLadder, Listing):
    """For the organizers: who has been invited and has not accepted."""

    read_scope = "read"
    serializer_class = LadderInvitationSerializer

    def get_queryset(self) -> QuerySet[LadderInvitation]:
        organizing.require_organizer(self.actor, self.ladder)
        return invitations.invitations_to(self.ladder)


class Received(Listing):
    """The invitations to ladders that the caller can answer."""

    read_scope = "read"
    serializer_class = LadderInvitationSerializer

    def get_queryset(self) -> QuerySet[LadderInvitation]:
        return invitations.open_invitations().filter(player=self.actor)


withdraw = RunsLadder.calling(
    organizing.withdraw_invitation,
    "Takes back an invitation to a ladder that has no answer yet.",
    method="delete",
)
decline = OnLadder.calling(invitations.decline_invitation, "Declines the caller's invitation.")
