"""Changing a result: first a preview, then the change with the preview's token."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from frontend.api.endpoints import Listing
from frontend.api.events.access import ForReferees
from frontend.api.events.deciding import Decides
from frontend.api.events.decision_shapes import ConsentSerializer
from frontend.api.events.scoresheets import SideScoreSerializer, read_sheet
from frontend.api.serializers import ReasonSerializer, Shape
from frontend.route_access import find_played
from games.refusal import Refusal
from tournaments.events.decisions import restarts
from tournaments.events.decisions.change import Change
from tournaments.events.decisions.corrections import Correction
from tournaments.events.decisions.undoing import undo_of
from tournaments.events.models import Decision


class NewCorrectionSerializer(ConsentSerializer):
    revision = serializers.IntegerField(help_text="The match's, as the caller last saw it.")
    sides = SideScoreSerializer(many=True, allow_null=True, help_text="Null makes the match void.")


class CorrectionSerializer(Shape):
    id = serializers.IntegerField()
    match = serializers.CharField(source="table_match.match_id")
    revision = serializers.IntegerField(help_text="That of the result which it wrote.")
    undoes = serializers.IntegerField(source="undoes_id", allow_null=True)


class Corrections(ForReferees, Listing):
    """The corrections that are in force, the oldest first."""

    read_scope = "read"
    serializer_class = CorrectionSerializer

    def get_queryset(self) -> QuerySet[Decision]:
        return self.event.decisions.corrections().in_force().select_related("table_match")


class Correct(ForReferees, Decides):
    body = NewCorrectionSerializer
    serializer_class = CorrectionSerializer

    def change(self, given: dict[str, Any]) -> Change:
        played, sides = find_played(self.event, self.kwargs["match_id"]), given["sides"]
        sheet = None if sides is None else read_sheet(played, sides)
        return Correction(played.match_id, sheet, given["revision"])

    @extend_schema(request=body, responses={201: CorrectionSerializer})
    def post(self, request: Request, event_id: str, match_id: str) -> Response:
        """Changes a result, or decides a match that is on."""
        return self.reply(self.decide(), 201)


class Undo(ForReferees, Decides):
    body = ConsentSerializer
    serializer_class = CorrectionSerializer

    def change(self, given: dict[str, Any]) -> Change:
        key = self.kwargs["correction_id"]
        if not self.event.decisions.corrections().filter(pk=key).exists():
            raise Refusal("not_in_force", "This event has no such correction.")
        return undo_of(self.event.pk, key)

    @extend_schema(request=body, responses={201: CorrectionSerializer})
    def post(self, request: Request, event_id: str, correction_id: int) -> Response:
        """Goes back to the result before. A match that had none is played again."""
        return self.reply(self.decide(), 201)


class Restart(ForReferees):
    @extend_schema(request=ReasonSerializer, responses={204: None})
    def post(self, request: Request, event_id: str, match_id: str) -> Response:
        """Voids a match that is on, and calls its players to a fresh one."""
        restarts.restart_match(self.actor, event_id, match_id, **self.given(ReasonSerializer))
        return Response(status=204)
