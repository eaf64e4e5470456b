"""Stages, standings and tables, in the shapes of the event's JSON file. And its log."""

from typing import Any

from django.db.models import QuerySet
from django.http import Http404
from rest_framework import serializers

from frontend.api.events.access import InEvent
from frontend.api.events.control import NameQuerySerializer
from frontend.api.events.event_shapes import StageSettingsField
from frontend.api.organizations.log import Log
from frontend.api.serializers import PlayerSerializer, Shape
from tournaments.events.models import Stage
from tournaments.events.reads.export import lists
from tournaments.events.reads.name_search import NameSearch
from tournaments.events.reads.view import EventView
from tournaments.events.rights import may_referee
from tournaments.formats.contract import Tier
from tournaments.formats.registry import FORMATS
from tournaments.matches.participation import Part
from tournaments.matches.placings import Decider
from tournaments.matches.referee.outcome import Source
from tournaments.organizations.models import AuditEntry


class StageSerializer(Shape):
    number = serializers.IntegerField()
    format = serializers.ChoiceField(list(FORMATS), source="format.key")
    settings = StageSettingsField()


class StageStandingSerializer(Shape):
    entrant = serializers.IntegerField()
    rank = serializers.IntegerField()
    seed = serializers.IntegerField()
    group = serializers.CharField(allow_null=True)
    group_rank = serializers.IntegerField(allow_null=True)
    points = serializers.FloatField(allow_null=True, help_text="Null in a bracket.")
    tiebreaks = serializers.DictField(child=serializers.FloatField())
    tier = serializers.ChoiceField(
        [tier.key for tier in Tier],
        help_text="It ranks before any points. Only `played` qualifies or wins anything.",
    )
    note = serializers.CharField(help_text="For people, such as how far they came in a bracket.")
    per_table = serializers.DictField(
        child=serializers.FloatField(),
        allow_null=True,
        help_text="The points and tie-breaks that rank those of one `group_rank`, in order.",
    )


class TableMatchSideSerializer(Shape):
    entrant = serializers.IntegerField()
    place = serializers.IntegerField(allow_null=True)
    score = serializers.IntegerField(allow_null=True)
    forfeited = serializers.BooleanField(help_text="Whether they never came.")
    part = serializers.ChoiceField([one.value for one in Part], allow_null=True)
    players = PlayerSerializer(many=True, help_text="Those who sat in this match.")
    progress = serializers.IntegerField(allow_null=True, help_text="Splits equal scores.")
    decided_by = serializers.ChoiceField([decider.value for decider in Decider], allow_null=True)
    left_as = serializers.IntegerField(allow_null=True, help_text="1 for the first to leave.")


class TableMatchSerializer(Shape):
    id = serializers.CharField()
    number = serializers.IntegerField()
    is_playoff = serializers.BooleanField()
    source = serializers.ChoiceField([one.value for one in Source], allow_null=True)  # type: ignore[assignment]
    ended_at = serializers.DateTimeField(allow_null=True)
    sides = TableMatchSideSerializer(many=True)


class TableSideSerializer(Shape):
    entrant = serializers.IntegerField()
    place = serializers.IntegerField(allow_null=True)
    points = serializers.FloatField(allow_null=True)
    series_points = serializers.FloatField(
        allow_null=True, help_text="The points of its matches so far, which place a series."
    )
    players = PlayerSerializer(many=True, help_text="Those who sat in its latest match.")
    advanced = serializers.BooleanField(
        allow_null=True,
        help_text="Whether they go on from a bracket's table or won its last, whatever their place."
        " Null outside a bracket, and until the table has ended.",
    )


class TableSerializer(Shape):
    key = serializers.CharField()
    round = serializers.IntegerField(allow_null=True, help_text="Null in an arena.")
    label = serializers.CharField()  # type: ignore[assignment]
    is_bye = serializers.BooleanField()
    sides = TableSideSerializer(many=True)
    matches = TableMatchSerializer(many=True)


@InEvent.lists(StageSerializer)
def list_stages(view: InEvent, event_id: str) -> QuerySet[Stage]:
    """An event's stages, in order."""
    return view.event.stages.all()


def _stage(view: InEvent, number: int) -> tuple[EventView, Stage]:
    stored = EventView(view.event, view.viewer)
    for stage in stored.stages:
        if stage.number == number:
            return stored, stage
    raise Http404


@InEvent.lists(StageStandingSerializer, query=NameQuerySerializer)
def list_standings(view: InEvent, event_id: str, number: int) -> Any:
    """A stage's standings, best first. There are none until the stage is reached."""
    search = NameSearch(view.asked()["search"])
    return lists.standings(*_stage(view, number), search)


class TableQuerySerializer(NameQuerySerializer):
    round = serializers.IntegerField(required=False)
    entrant = serializers.IntegerField(required=False)


@InEvent.lists(TableSerializer, query=TableQuerySerializer)
def list_tables(view: InEvent, event_id: str, number: int) -> Any:
    """A stage's tables as they were drawn, with their matches and results."""
    asked = view.asked()
    search = NameSearch(asked["search"])
    return lists.tables(*_stage(view, number), search, asked.get("round"), asked.get("entrant"))


class EventLog(InEvent, Log):
    """Who did what, the latest first: all of it for the staff, and what touches results for all."""

    def entries(self) -> QuerySet[AuditEntry]:
        entries = self.event.audit_entries.all()
        return entries if may_referee(self.viewer, self.event) else entries.filter(is_public=True)
