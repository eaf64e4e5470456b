"""One of an event's matches, and how it gets its scores when it is played over the board."""

from typing import Any

from django.db.models import Q
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from frontend.api.events.access import ForReferees, InEvent
from frontend.api.events.control import EventPauseSerializer
from frontend.api.events.scoresheets import ScoresheetSerializer, read_sheet, sides_of
from frontend.api.serializers import Shape
from frontend.route_access import find_played
from tournaments.events.actions import over_the_board
from tournaments.events.models import Event, TableMatch
from tournaments.events.reads.agreement import standing_agreement
from tournaments.events.reads.scoresheets import Scoresheet
from tournaments.matches.referee.outcome import Source


class ResultSheetSerializer(ScoresheetSerializer):
    source = serializers.ChoiceField([one.value for one in Source])  # type: ignore[assignment]


class ScoreReportSerializer(ScoresheetSerializer):
    id = serializers.IntegerField()
    entrant = serializers.IntegerField(help_text="The side that reported.")
    is_disputed = serializers.BooleanField()
    agreed = serializers.ListField(
        child=serializers.IntegerField(), help_text="The entrants who sent or confirmed it."
    )
    waits_for = serializers.ListField(
        child=serializers.IntegerField(),
        help_text="The entrants who dispute it or are marked absent. It needs them, or a referee.",
    )


class EventMatchSerializer(Shape):
    id = serializers.CharField()
    title = serializers.CharField()
    entrants = serializers.ListField(child=serializers.IntegerField(), help_text="In seat order.")
    revision = serializers.IntegerField(help_text="How many results it has had.")
    is_replaced = serializers.BooleanField(help_text="A correction has set its table aside.")
    result = ResultSheetSerializer(allow_null=True, help_text="A void one has no sides.")
    report = ScoreReportSerializer(allow_null=True, help_text="While it awaits confirmation.")
    pauses = EventPauseSerializer(many=True, help_text="Its own and the event's, while they last.")


def _describe(event: Event, played: TableMatch) -> dict[str, Any]:
    pauses = event.pauses.filter(Q(match=None) | Q(match=played.match_id), ended_at=None)
    shown: dict[str, Any] = {
        "id": played.match_id,
        "title": played.title,
        "entrants": played.sides,
        "revision": played.match.revision,
        "is_replaced": played.table.replaced_by_id is not None,
        "result": None,
        "report": None,
        "pauses": pauses.order_by("pk"),
    }
    if result := played.match.result:
        sides = [] if result.source == Source.VOID else sides_of(played, result)
        shown["result"] = {"source": result.source, "sides": sides}
    elif agreement := standing_agreement(played):
        report = agreement.report
        shown["report"] = {
            "id": report.pk,
            "entrant": report.entry_id,
            "is_disputed": report.is_disputed,
            "agreed": sorted(agreement.agreeing),
            "waits_for": sorted({one.entry_id for one in agreement.awaited}),
            "sides": sides_of(played, report),
        }
    return shown


class AtMatch(InEvent):
    serializer_class = EventMatchSerializer

    def sheet(self, match_id: str) -> Scoresheet:
        played = find_played(self.event, match_id)
        return read_sheet(played, self.given(ScoresheetSerializer)["sides"])

    def show(self, match_id: str) -> Response:
        return self.reply(_describe(self.event, find_played(self.event, match_id)))

    def answer(self, result: object) -> Response:
        return self.show(self.kwargs["match_id"])


class EventMatch(AtMatch):
    def get(self, request: Request, event_id: str, match_id: str) -> Response:
        """A match's entrants, with its result or the report that awaits confirmation."""
        return self.show(match_id)


class Enter(AtMatch, ForReferees):
    @extend_schema(request=ScoresheetSerializer)
    def post(self, request: Request, event_id: str, match_id: str) -> Response:
        """A referee enters the first result of a match that is played over the board."""
        over_the_board.enter_scores(self.actor, event_id, match_id, self.sheet(match_id))
        return self.show(match_id)


class Report(AtMatch):
    @extend_schema(request=ScoresheetSerializer)
    def post(self, request: Request, event_id: str, match_id: str) -> Response:
        """A player reports the scores, which count once another side confirms them."""
        over_the_board.report_scores(self.actor, event_id, match_id, self.sheet(match_id))
        return self.show(match_id)


confirm = AtMatch.calling(
    over_the_board.confirm_report,
    "Agrees with another side's report. It is the result unless it `waits_for` someone.",
    shows=EventMatchSerializer,
)
dispute = AtMatch.calling(
    over_the_board.dispute_report,
    "Disagrees with another side's report, and calls a referee.",
    shows=EventMatchSerializer,
)
