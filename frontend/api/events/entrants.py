"""An event's field as its staff manage it: who is in, who is kept out, and the code to join by."""

from typing import Any

from django.db.models import QuerySet
from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from frontend.api.endpoints import Listing
from frontend.api.events import entrant_shapes as shapes
from frontend.api.events.access import ForOrganizers, ForReferees
from frontend.api.serializers import PlayerSerializer, Shape
from frontend.links import absolute
from tournaments.events.actions.entrants import admissions, members
from tournaments.events.entries import left_out
from tournaments.events.entries.selection import chosen_player
from tournaments.events.models import Ban, EntryInvitation, Event
from tournaments.events.reads import entrants
from tournaments.events.reads.bans import bans_for
from tournaments.events.reads.export import lists
from tournaments.events.reads.view import EventView


class WhoSerializer(Shape):
    who = serializers.CharField(
        help_text='"@username" to invite an account, or a new guest\'s name.'
    )


class Entrants(ForOrganizers, Listing):
    """Those who have a place, best first, as in the event's JSON file."""

    serializer_class = shapes.EntrantSerializer

    def get_queryset(self) -> Any:
        return lists.entrants(EventView(self.event, self.viewer))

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


@ForReferees.lists(
    shapes.RegistrationSerializer, read_scope="read", query=RegistrationQuerySerializer
)
def list_registrations(view: ForReferees, event_id: str) -> Any:
    """For the staff: those who await approval, the field by seed, and then the waitlist."""
    state = view.asked().get("state")
    return entrants.Registrations(view.event).rows(state or "")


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


class OrganizationBanSerializer(Shape):
    player = PlayerSerializer(source="as_banned")
    reason = serializers.CharField()
    created_by = PlayerSerializer()
    created_at = serializers.DateTimeField()


@ForOrganizers.lists(OrganizationBanSerializer, read_scope="read")
def list_bans(view: ForOrganizers, event_id: str) -> QuerySet[Ban]:
    """Whom the event's organization has banned, the latest first."""
    return bans_for(view.event)


class LeftOutSerializer(Shape):
    player = PlayerSerializer(source="as_entered")
    reason = serializers.CharField(help_text="`not-checked-in`, `no-place` or `not-approved`.")
    created_at = serializers.DateTimeField()


@ForReferees.lists(LeftOutSerializer, read_scope="read")
def list_left_out(view: ForReferees, event_id: str) -> Any:
    """For the staff: those who had an entry, and got no place."""
    return left_out.left_out_of(view.event)


class JoinCodeSerializer(Shape):
    code = serializers.CharField(source="join_code")
    url = serializers.SerializerMethodField()

    def get_url(self, event: Event) -> str:
        return absolute(reverse("join-by-code", args=[event.join_code]))


@ForReferees.gets(JoinCodeSerializer, read_scope="organize")
def show_join_code(view: ForReferees, event_id: str) -> Event:
    """The code that leads to the event, and invites to one that is by invitation."""
    return view.event
