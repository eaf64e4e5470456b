"""Penalties, disqualifications and rounds off."""

from django.db.models import QuerySet
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from frontend.api.endpoints import Listing
from frontend.api.events.access import ForReferees, InEvent
from frontend.api.serializers import ReasonSerializer, Shape
from tournaments.events.control import excusals, sanctions
from tournaments.events.models import Sanction


class SanctionSerializer(Shape):
    id = serializers.IntegerField()
    entrant = serializers.IntegerField(source="entry_id")
    kind = serializers.ChoiceField(Sanction.Kind.values)
    points = serializers.FloatField()
    reason = serializers.CharField()
    created_at = serializers.DateTimeField()
    revoked_at = serializers.DateTimeField(allow_null=True)


class SanctionFilter(filters.FilterSet):
    kind = filters.ChoiceFilter(choices=Sanction.Kind.choices)
    is_in_force = filters.BooleanFilter("revoked_at", "isnull")


class Sanctions(InEvent, Listing):
    """Penalties and disqualifications, the oldest first."""

    queryset = Sanction.objects.none()
    serializer_class = SanctionSerializer
    filterset_class = SanctionFilter

    def get_queryset(self) -> QuerySet[Sanction]:
        return self.event.sanctions.all()


class PenaltySerializer(ReasonSerializer):
    points = serializers.DecimalField(max_digits=5, decimal_places=2, coerce_to_string=False)


class Penalize(ForReferees):
    serializer_class = SanctionSerializer

    @extend_schema(request=PenaltySerializer, responses={201: SanctionSerializer})
    def post(self, request: Request, event_id: str, entrant_id: int) -> Response:
        """Takes points off in the latest stage that the entrant has reached."""
        penalty = self.given(PenaltySerializer)
        return self.reply(sanctions.give_penalty(self.actor, event_id, entrant_id, **penalty), 201)


class Disqualify(ForReferees):
    serializer_class = SanctionSerializer

    @extend_schema(request=ReasonSerializer, responses={201: SanctionSerializer})
    def post(self, request: Request, event_id: str, entrant_id: int) -> Response:
        """The entrant forfeits a match that is on, and ranks last."""
        reason = self.given(ReasonSerializer)["reason"]
        return self.reply(sanctions.disqualify(self.actor, event_id, entrant_id, reason), 201)


class Revoke(ForReferees):
    serializer_class = SanctionSerializer

    @extend_schema(request=ReasonSerializer)
    def post(self, request: Request, event_id: str, sanction_id: int) -> Response:
        """Takes a sanction back. A match that it forfeited stays lost until it is corrected."""
        sanctions.revoke_sanction(self.actor, event_id, sanction_id, **self.given(ReasonSerializer))
        return self.reply(self.event.sanctions.get(pk=sanction_id))


class ExcusalSerializer(Shape):
    round = serializers.IntegerField(source="round_number", help_text="The next to be drawn.")
    is_excused = serializers.BooleanField(default=True, help_text="False takes it back.")


class Excuse(ForReferees):
    @extend_schema(request=ExcusalSerializer, responses={204: None})
    def post(self, request: Request, event_id: str, entrant_id: int) -> Response:
        """Lets an entrant sit out the next round of a Swiss, for half a point."""
        excusals.excuse_entry(self.actor, event_id, entrant_id, **self.given(ExcusalSerializer))
        return Response(status=204)
