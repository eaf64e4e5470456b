"""One of an event's matches, and how it gets its scores when it is played over the board."""

from typing import Any

from django.db.models import Q
from rest_framework import serializers

from frontend.api.events.access import ForReferees, InEvent
from frontend.api.events.control import EventPauseSerializer
from frontend.api.events.scoresheets import ScoresheetSerializer, read_sheet, sides_of
from frontend.api.serializers import Shape
from frontend.route_access import find_played
from tournaments.events.actions import over_the_board
from tournaments.events.models import Event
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


def _describe(event: Event, match_id: str) -> dict[str, Any]:
    played = find_played(event, match_id)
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


def _sheet(view: InEvent, match_id: str) -> Scoresheet:
    return read_sheet(find_played(view.event, match_id), view.given()["sides"])


class AtMatch(InEvent):
    def answer(self, result: object) -> dict[str, Any]:
        return _describe(self.event, self.kwargs["match_id"])


@InEvent.gets(EventMatchSerializer)
def show_match(view: InEvent, event_id: str, match_id: str) -> dict[str, Any]:
    """A match's entrants, with its result or the report that awaits confirmation."""
    return _describe(view.event, match_id)


@ForReferees.posts(ScoresheetSerializer, EventMatchSerializer)
def enter(view: ForReferees, event_id: str, match_id: str) -> dict[str, Any]:
    """A referee enters the first result of a match that is played over the board."""
    over_the_board.enter_scores(view.actor, event_id, match_id, _sheet(view, match_id))
    return _describe(view.event, match_id)


@InEvent.posts(ScoresheetSerializer, EventMatchSerializer)
def report(view: InEvent, event_id: str, match_id: str) -> dict[str, Any]:
    """A player reports the scores, which count once another side confirms them."""
    over_the_board.report_scores(view.actor, event_id, match_id, _sheet(view, match_id))
    return _describe(view.event, match_id)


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
