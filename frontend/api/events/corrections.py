"""Changing a result: first a preview, then the change with the preview's token."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from frontend.api.endpoints import Listing
from frontend.api.events.access import ForReferees
from frontend.api.events.scoresheets import SideScoreSerializer, read_sheet
from frontend.api.serializers import ReasonSerializer, Shape
from frontend.pages.results.cards import find_played
from tournaments.events.models import Correction
from tournaments.events.results import corrections
from tournaments.events.results.amendment import corrections_in_force


class NewResultSerializer(Shape):
    revision = serializers.IntegerField(help_text="The match's, as the caller last saw it.")
    sides = SideScoreSerializer(many=True, allow_null=True, help_text="Null makes the match void.")


class ConsentSerializer(ReasonSerializer):
    token = serializers.CharField(help_text="From the preview.")
    replays = serializers.BooleanField(
        allow_null=True,
        default=None,
        help_text="Whether the preview's `started` tables are played again. Needed if it has any.",
    )


class ProposedResultSerializer(NewResultSerializer):
    reason = serializers.CharField(required=False, help_text="Not used until the correction.")


class NewCorrectionSerializer(NewResultSerializer, ConsentSerializer):
    pass


class RankMoveSerializer(Shape):
    name = serializers.CharField()
    rank_before = serializers.IntegerField()
    rank = serializers.IntegerField()
    points_before = serializers.FloatField(allow_null=True)
    points = serializers.FloatField(allow_null=True)


class ForecastRatingSerializer(Shape):
    name = serializers.CharField()
    rating_before = serializers.IntegerField(source="before", allow_null=True)
    rating = serializers.IntegerField(source="after", allow_null=True)


class EffectsSerializer(Shape):
    tables = serializers.ListField(child=serializers.CharField(), help_text="As sentences.")
    standings = RankMoveSerializer(many=True)
    final_ranks = RankMoveSerializer(many=True)
    ratings = ForecastRatingSerializer(many=True)


class SideChangeSerializer(Shape):
    name = serializers.CharField()
    before = serializers.CharField()
    after = serializers.CharField()

    def to_representation(self, instance: tuple[str, str, str]) -> dict[str, str]:
        return dict(zip(self.fields, instance, strict=True))


class CorrectionPreviewSerializer(Shape):
    token = serializers.CharField()
    sides = SideChangeSerializer(many=True)
    started = serializers.ListField(
        child=serializers.CharField(), help_text="Later tables at stake, where play has begun."
    )
    effects = EffectsSerializer(help_text="If those are played again.")
    if_they_stand = EffectsSerializer(allow_null=True)


class CorrectionSerializer(Shape):
    id = serializers.IntegerField()
    match = serializers.CharField(source="table_match.match_id")
    revision = serializers.IntegerField(help_text="That of the result which it wrote.")
    undoes = serializers.IntegerField(source="undoes_id", allow_null=True)


class Corrections(ForReferees, Listing):
    """The corrections that are in force, the oldest first."""

    read_scope = "read"
    serializer_class = CorrectionSerializer

    def get_queryset(self) -> QuerySet[Correction]:
        return corrections_in_force(self.event).select_related("table_match")


class WithNewResult(ForReferees):
    def change(self, match_id: str, shape: type[Shape]) -> dict[str, Any]:
        played, given = find_played(self.event, match_id), self.given(shape)
        sides = given.pop("sides")
        return given | {"sheet": None if sides is None else read_sheet(played, sides)}


class PreviewCorrection(WithNewResult):
    serializer_class = CorrectionPreviewSerializer

    @extend_schema(request=ProposedResultSerializer)
    def post(self, request: Request, event_id: str, match_id: str) -> Response:
        """What a new result would do to tables, standings and ratings. Nothing is stored."""
        change = self.change(match_id, ProposedResultSerializer)
        change.pop("reason", None)
        return self.reply(corrections.preview_correction(self.actor, event_id, match_id, **change))


class Correct(WithNewResult):
    serializer_class = CorrectionSerializer

    @extend_schema(request=NewCorrectionSerializer, responses={201: CorrectionSerializer})
    def post(self, request: Request, event_id: str, match_id: str) -> Response:
        """Changes a result, or decides a match that is on."""
        change = self.change(match_id, NewCorrectionSerializer)
        return self.reply(corrections.correct_result(self.actor, event_id, match_id, **change), 201)


class PreviewUndo(ForReferees):
    serializer_class = CorrectionPreviewSerializer

    @extend_schema(request=None)
    def post(self, request: Request, event_id: str, correction_id: int) -> Response:
        """What undoing a correction would do. Nothing is stored."""
        return self.reply(corrections.preview_undo(self.actor, event_id, correction_id))


class Undo(ForReferees):
    serializer_class = CorrectionSerializer

    @extend_schema(request=ConsentSerializer, responses={201: CorrectionSerializer})
    def post(self, request: Request, event_id: str, correction_id: int) -> Response:
        """Goes back to the result before. A match that had none is played again."""
        consent = self.given(ConsentSerializer)
        undo = corrections.undo_correction(self.actor, event_id, correction_id, **consent)
        return self.reply(undo, 201)


class Restart(ForReferees):
    @extend_schema(request=ReasonSerializer, responses={204: None})
    def post(self, request: Request, event_id: str, match_id: str) -> Response:
        """Voids a match that is on, and calls its players to a fresh one."""
        corrections.restart_match(self.actor, event_id, match_id, **self.given(ReasonSerializer))
        return Response(status=204)
