"""Penalties, disqualifications and rounds off."""

from typing import Any

from django.db.models import QuerySet
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from frontend.api.events.access import ForReferees, InEvent
from frontend.api.events.deciding import Decides
from frontend.api.events.decision_shapes import OptionalConsentSerializer, ReasonedConsentSerializer
from frontend.api.serializers import Shape
from games.refusal import Refusal
from tournaments.events.decisions.change import Change
from tournaments.events.decisions.excusals import Excusal
from tournaments.events.decisions.sanctions import Disqualification, Penalty, revocation_of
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


@InEvent.lists(SanctionSerializer, SanctionFilter, Sanction)
def list_sanctions(view: InEvent, event_id: str) -> QuerySet[Sanction]:
    """Penalties and disqualifications, the oldest first."""
    return view.event.sanctions.all()


class PenaltySerializer(ReasonedConsentSerializer):
    points = serializers.DecimalField(max_digits=5, decimal_places=2, coerce_to_string=False)


class DecidesSanction(ForReferees, Decides):
    body = ReasonedConsentSerializer
    serializer_class = SanctionSerializer

    def decide(self, given: dict[str, Any]) -> Any:
        return super().decide(given).sanction


class Penalize(DecidesSanction):
    """Takes points off in the last stage that was drawn with the entrant in it."""

    body = PenaltySerializer

    def change(self, given: dict[str, Any]) -> Change:
        return Penalty(self.kwargs["entrant_id"], given["points"])


class Disqualify(DecidesSanction):
    """The entrant forfeits a match that is on, and ranks last."""

    def change(self, given: dict[str, Any]) -> Change:
        return Disqualification(self.kwargs["entrant_id"])


class Revoke(DecidesSanction):
    """Takes a sanction back, and draws again what rests on it."""

    status = 200

    def change(self, given: dict[str, Any]) -> Change:
        return revocation_of(self.event, self.kwargs["sanction_id"])


class ExcusalSerializer(OptionalConsentSerializer):
    round = serializers.IntegerField(source="round_number", help_text="The next to be drawn.")
    is_excused = serializers.BooleanField(default=True, help_text="False takes it back.")


class Excuse(ForReferees, Decides):
    body = ExcusalSerializer

    def change(self, given: dict[str, Any]) -> Change:
        return Excusal(self.kwargs["entrant_id"], given["round_number"], given["is_excused"])

    @extend_schema(responses={204: None})
    def post(self, request: Request, **path: Any) -> Response:
        """Lets an entrant sit out the next round of a Swiss, for half a point."""
        try:
            self.decide(self.given())
        except Refusal as refusal:
            if refusal.code != "no_change":  # Twice is as once.
                raise
        return Response(status=204)
