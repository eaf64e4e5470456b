"""The answers to "why this table?" and "why this rank?", in the words of the pages."""

from django.http import Http404
from rest_framework import serializers

from frontend.api.events.access import InEvent
from frontend.api.serializers import Shape
from tournaments.events.reads.explanations import explain_rank, explain_table
from tournaments.events.reads.view import EventView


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


@InEvent.gets(TableExplanationSerializer, tag="results")
def why_table(view: InEvent, event_id: str, number: int, key: str) -> object:
    """Why these entrants were drawn together, and how their points came about."""
    stored = EventView(view.event, view.viewer)
    stage = stored.reached_stage(number)
    if not (why := stage and explain_table(stored, stage, key)):
        raise Http404
    return why


@InEvent.gets(RankExplanationSerializer, tag="results")
def why_rank(view: InEvent, event_id: str, number: int, entrant_id: int) -> object:
    """Why an entrant has their rank in a stage, with the sums of points and tie-breaks."""
    stored = EventView(view.event, view.viewer)
    stage = stored.reached_stage(number)
    if not (why := stage and explain_rank(stored, stage, entrant_id)):
        raise Http404
    return why
