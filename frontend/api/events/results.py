"""Stages, standings and tables, from the same document as the event's JSON file. And its log."""

from typing import Any

from django.db.models import QuerySet
from django.http import Http404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers

from frontend.api.endpoints import Listing
from frontend.api.events.access import InEvent
from frontend.api.events.control import NameQuerySerializer
from frontend.api.events.event_shapes import StageSettingsField
from frontend.api.organizations.log import Log
from frontend.api.serializers import PlayerSerializer, Shape
from frontend.pages.events.snapshots import snapshot_of
from tournaments.events.reads.export import document
from tournaments.events.reads.name_search import NameSearch
from tournaments.events.rights import may_referee
from tournaments.formats.contract import Tier
from tournaments.formats.registry import FORMATS
from tournaments.matches.participation import Part
from tournaments.matches.placings import Decider
from tournaments.matches.referee.outcome import Source
from tournaments.organizations.models import AuditEntry


class StageSerializer(Shape):
    number = serializers.IntegerField()
    format = serializers.ChoiceField(list(FORMATS))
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


class OfStages(InEvent, Listing):
    def stages(self) -> list[document.Stage]:
        return document.document_of(snapshot_of(self.event.pk)).stages

    def stage(self) -> document.Stage:
        for stage in self.stages():
            if stage.number == self.kwargs["number"]:
                return stage
        raise Http404


class Stages(OfStages):
    """An event's stages, in order."""

    serializer_class = StageSerializer

    def get_queryset(self) -> Any:
        return self.stages()


@extend_schema(parameters=[NameQuerySerializer])
class Standings(OfStages):
    """A stage's standings, best first. There are none until the stage is reached."""

    serializer_class = StageStandingSerializer

    def get_queryset(self) -> Any:
        search, standings = (
            NameSearch(self.asked(NameQuerySerializer)["search"]),
            self.stage().standings,
        )
        names = snapshot_of(self.event.pk).record.names if search else {}
        return [row for row in standings if search.finds(names.get(row.entrant, ""))]


class TableQuerySerializer(NameQuerySerializer):
    round = serializers.IntegerField(required=False)
    entrant = serializers.IntegerField(required=False)


@extend_schema(parameters=[TableQuerySerializer])
class Tables(OfStages):
    """A stage's tables as they were drawn, with their matches and results."""

    serializer_class = TableSerializer

    def get_queryset(self) -> Any:
        asked, tables = self.asked(TableQuerySerializer), self.stage().tables
        if "round" in asked:
            tables = [table for table in tables if table.round == asked["round"]]
        if "entrant" in asked:
            entrant = asked["entrant"]
            tables = [one for one in tables if any(side.entrant == entrant for side in one.sides)]
        if search := NameSearch(asked["search"]):
            record = snapshot_of(self.event.pk).record
            drawn = record.tables.get(record.stages[self.kwargs["number"] - 1].pk, ())
            keys = {table.key for table in drawn if search.finds_at(record, table)}
            tables = [table for table in tables if table.key in keys]
        return tables


class EventLog(InEvent, Log):
    """Who did what, the latest first: all of it for the staff, and what touches results for all."""

    def entries(self) -> QuerySet[AuditEntry]:
        entries = self.event.audit_entries.all()
        return entries if may_referee(self.viewer, self.event) else entries.filter(is_public=True)
