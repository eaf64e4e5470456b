"""The answers to "why this table?" and "why this rank?", in the words of the pages."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from frontend.api.events.access import InEvent
from frontend.api.serializers import Shape
from frontend.pages.events import explanations
from frontend.pages.events.snapshots import snapshot_of


class FigureSerializer(Shape):
    label = serializers.CharField()  # type: ignore[assignment]
    value = serializers.CharField(help_text='As it is shown, such as "2½".')
    steps = serializers.ListField(child=serializers.CharField(), help_text="As sentences.")


class DrawReasonSerializer(Shape):
    text = serializers.CharField()
    is_compromise = serializers.BooleanField(
        source="compromise", help_text="The draw would have avoided this if it could."
    )


class TableExplanationSerializer(Shape):
    reasons = DrawReasonSerializer(many=True)
    earnings = FigureSerializer(many=True, help_text="Each side's points, once it has ended.")


class RankExplanationSerializer(Shape):
    figures = FigureSerializer(many=True, help_text="The rank, and then what it rests on.")


@extend_schema(tags=["results"])
class WhyTable(InEvent):
    serializer_class = TableExplanationSerializer

    def get(self, request: Request, event_id: str, number: int, key: str) -> Response:
        """Why these entrants were drawn together, and how their points came about."""
        snapshot = snapshot_of(event_id)
        stage = explanations.find_stage(snapshot, number)
        return self.reply(explanations.explain_table(snapshot, stage, key))


@extend_schema(tags=["results"])
class WhyRank(InEvent):
    serializer_class = RankExplanationSerializer

    def get(self, request: Request, event_id: str, number: int, entrant_id: int) -> Response:
        """Why an entrant has their rank in a stage, with the sums of points and tie-breaks."""
        snapshot = snapshot_of(event_id)
        stage = explanations.find_stage(snapshot, number)
        return self.reply({"figures": explanations.explain_rank(snapshot, stage, entrant_id)})
