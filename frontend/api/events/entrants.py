"""An event's field, and what its staff do about it."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from frontend.api.endpoints import Listing
from frontend.api.events import entrant_shapes as shapes
from frontend.api.events.access import ForOrganizers, ForReferees
from frontend.api.serializers import PlayerSerializer, Shape
from tournaments.events.actions.entrants import admissions, members
from tournaments.events.entries.selection import chosen_player
from tournaments.events.models import EntryInvitation
from tournaments.events.reads import entrants
from tournaments.events.reads.export import lists
from tournaments.events.reads.view import View


class WhoSerializer(Shape):
    who = serializers.CharField(
        help_text='"@username" to invite an account, or a new guest\'s name.'
    )


class Entrants(ForOrganizers, Listing):
    """Those who have a place, best first, as in the event's JSON file."""

    serializer_class = shapes.EntrantSerializer

    def get_queryset(self) -> Any:
        return lists.entrants(View(self.event, self.viewer))

    @extend_schema(
        request=WhoSerializer,
        responses={201: shapes.LineupSerializer, 202: shapes.EntryInvitationSerializer},
    )
    def post(self, request: Request, event_id: str) -> Response:
        """Enters someone, whatever the event's limits. In a full one they go on the waitlist.

        Someone else's account or bot is only invited, and the reply is then 202.
        """
        team = admissions.add_entrant(self.actor, event_id, **self.given(WhoSerializer))
        if isinstance(team, EntryInvitation):
            return Response(shapes.EntryInvitationSerializer(team).data, 202)
        return Response(shapes.LineupSerializer(team).data, 201)


class RegistrationQuerySerializer(Shape):
    state = serializers.ChoiceField(list(entrants.STATES), required=False)


@extend_schema(parameters=[RegistrationQuerySerializer])
class Registrations(ForReferees, Listing):
    """For the staff: those who await approval, the field by seed, and then the waitlist."""

    read_scope = "read"
    serializer_class = shapes.RegistrationSerializer

    def get_queryset(self) -> Any:
        state = self.asked(RegistrationQuerySerializer).get("state")
        return entrants.Registrations(self.event).rows(state or "")


class RenamingSerializer(Shape):
    name = serializers.CharField()


class EnteredPlayer(ForOrganizers):
    serializer_class = PlayerSerializer

    @extend_schema(request=RenamingSerializer)
    def patch(self, request: Request, event_id: str, player_id: int) -> Response:
        """Changes what a player is called in this event."""
        if changes := self.given(RenamingSerializer, partial=True):
            members.rename_entrant(self.actor, event_id, player_id, **changes)
        return self.reply(chosen_player(self.event, player_id)[1])
