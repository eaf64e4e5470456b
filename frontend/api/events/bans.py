"""Whom an event's organization keeps out of all its events."""

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from frontend.api.endpoints import Listing
from frontend.api.events.access import ForOrganizers
from frontend.api.serializers import PlayerSerializer, ReasonSerializer, Shape
from tournaments.events.actions.entrants import bans
from tournaments.events.models import Ban
from tournaments.events.reads.bans import bans_for


class OrganizationBanSerializer(Shape):
    player = PlayerSerializer(source="as_banned")
    reason = serializers.CharField()
    created_by = PlayerSerializer()
    created_at = serializers.DateTimeField()


@extend_schema(tags=["entrants"])
class BanPlayer(ForOrganizers):
    serializer_class = OrganizationBanSerializer

    @extend_schema(request=ReasonSerializer)
    def post(self, request: Request, event_id: str, player_id: int) -> Response:
        """Keeps one of this event's players out of all the organization's events."""
        bans.ban_player(self.actor, event_id, player_id, **self.given(ReasonSerializer))
        return self.reply(bans_for(self.event).get(player=player_id))


@extend_schema(tags=["entrants"])
class Bans(ForOrganizers, Listing):
    """Whom the event's organization has banned, the latest first."""

    read_scope = "read"
    serializer_class = OrganizationBanSerializer

    def get_queryset(self) -> QuerySet[Ban]:
        return bans_for(self.event)


@extend_schema(tags=["entrants"])
class OneBan(ForOrganizers):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, event_id: str, player_id: int) -> Response:
        """Lifts a ban. The player is put back into no event."""
        bans.unban_player(self.actor, event_id, player_id)
        return Response(status=204)
