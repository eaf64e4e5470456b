"""The answers to "why this table?" and "why this rank?", in the words of the pages."""

from django.http import Http404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from frontend.api.events.access import InEvent
from frontend.api.serializers import Shape
from tournaments.events.reads.explanations import explain_rank, explain_table
from tournaments.events.reads.view import View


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
        view = View(self.event, self.viewer)
        stage = view.reached_stage(number)
        if not (why := stage and explain_table(view, stage, key)):
            raise Http404
        return self.reply(why)


@extend_schema(tags=["results"])
class WhyRank(InEvent):
    serializer_class = RankExplanationSerializer

    def get(self, request: Request, event_id: str, number: int, entrant_id: int) -> Response:
        """Why an entrant has their rank in a stage, with the sums of points and tie-breaks."""
        view = View(self.event, self.viewer)
        stage = view.reached_stage(number)
        if not (why := stage and explain_rank(view, stage, entrant_id)):
            raise Http404
        return self.reply(why)
