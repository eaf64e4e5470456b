"""Finding events, and an event's life from its draft to its start."""

from dataclasses import replace
from typing import Any

from django.db.models import QuerySet
from django_filters import rest_framework as filters
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from frontend.api.endpoints import Endpoint, Listing
from frontend.api.events import event_shapes as shapes
from frontend.api.events.access import ForOrganizers, ForReferees
from frontend.api.filters import MomentFilter, game_filter
from frontend.api.serializers import Shape
from frontend.api.times import in_zone
from frontend.costly import postponed
from tournaments.events.actions.setup import drafts, organizing
from tournaments.events.actions.setup.series import Dates, changing_series
from tournaments.events.actions.setup.stored_terms import terms_of
from tournaments.events.models import Event
from tournaments.events.reads import listings
from tournaments.events.reads.rehearsal import ROWS_AN_ENTRANT, rehearse_event
from tournaments.events.settings.presets import PRESETS, blank_terms
from tournaments.events.settings.terms import (
    FEWEST_ENTRANTS,
    MOST_ENTRANTS,
    Terms,
    options_for_place,
)


class EventFilter(filters.FilterSet):
    status = filters.MultipleChoiceFilter(choices=Event.Status.choices, distinct=False)
    game = game_filter()
    organization = filters.CharFilter("organization__slug")
    search = filters.CharFilter("name", "icontains", help_text="A part of the name.")
    is_joined = filters.BooleanFilter(help_text="Whether the caller has entered.")
    starts_after = MomentFilter("starts_at", "gte")
    starts_before = MomentFilter("starts_at", "lt")
    order = filters.ChoiceFilter(
        choices=[(way, way) for way in ("starts_at", "-starts_at")], method="in_order"
    )

    class Meta:
        model = Event
        fields = ["is_over_the_board", "bot_policy"]

    def in_order(self, events: QuerySet[Event], name: str, way: str) -> QuerySet[Event]:
        return events.order_by(way, "pk")


class ShowsEvent(Endpoint):
    serializer_class = shapes.EventSerializer

    def show(self, event_id: str, status: int = 200) -> Response:
        return self.reply(listings.described(self.viewer).get(pk=event_id), status)


class Events(ShowsEvent, Listing):
    """Public events and the caller's own, the latest start first."""

    scope = "organize"
    queryset = listings.described(None).none()
    filterset_class = EventFilter

    def get_queryset(self) -> QuerySet[Event]:
        events = listings.listed_for(self.viewer).select_related("organization__personal_of")
        return events.order_by("-starts_at", "pk")

    @extend_schema(request=shapes.NewEventSerializer, responses={201: shapes.EventSerializer})
    def post(self, request: Request) -> Response:
        """Creates an event, and publishes it unless it is a draft.

        Without a preset it needs a name and stages. The start is 15 to 30 minutes away by default.
        """
        given = self.given(shapes.NewEventSerializer)
        organization, preset = given.pop("organization", ""), given.pop("preset", None)
        create = drafts.draft_event if given.pop("is_draft") else organizing.create_event
        start_from = PRESETS[preset].terms if preset else blank_terms
        terms = start_from(given["game"], is_over_the_board=given.get("is_over_the_board", False))
        if preset and PRESETS[preset].has_own_hour:
            given.setdefault("starts_at", terms.starts_at.replace(tzinfo=None))
        # The options that are left out are the preset's, as the other terms are.
        given["options"] = {**terms.options, **given.get("options", {})}
        return self.show(create(self.actor, _changed(terms, given), organization).pk, 201)


def _changed(terms: Terms, given: dict[str, Any]) -> Terms:
    """With the terms that were sent, and what follows from them for those that were not."""
    changed = replace(terms, **given)
    changed = replace(changed, starts_at=in_zone("starts_at", changed.starts_at, changed.time_zone))
    if not changed.repeats and "rotation" not in given:
        changed = replace(changed, rotation=())
    if changed.is_over_the_board != terms.is_over_the_board and "options" not in given:
        changed = replace(changed, options=options_for_place(changed))
    return changed


class PresetQuerySerializer(Shape):
    game = shapes.GameField()


@Endpoint.lists(shapes.EventPresetSerializer, query=PresetQuerySerializer, tag="events")
def list_presets(view: Endpoint) -> Any:
    """Terms to start from, fitted to a game."""
    game = view.asked()["game"]
    return [
        {"key": one.key, "name": one.name, "description": one.blurb, "terms": one.terms(game)}
        for one in PRESETS.values()
    ]


class OneEvent(ShowsEvent, ForOrganizers):
    def invitation(self) -> str:
        return self.request.query_params.get("invitation", "")

    @extend_schema(parameters=[OpenApiParameter("invitation", description="From a partner.")])
    def get(self, request: Request, event_id: str) -> Response:
        """An event's terms, and how far it has come."""
        return self.show(event_id)

    @extend_schema(request=shapes.EventChangesSerializer)
    def patch(self, request: Request, event_id: str) -> Response:
        """Changes the terms that are sent. `options` and `stages` are replaced whole.

        `{"dates": "later"}` by itself carries on what was changed for this date only.
        """
        changes = self.given(shapes.EventChangesSerializer, partial=True)
        if changes == {"dates": Dates.LATER}:
            organizing.carry_changes_on(self.actor, event_id)
            return self.show(event_id)
        dates = changes.pop("dates", Dates.LATER)
        # Read under the lock, so that the terms left out undo nobody's edit.
        with changing_series(event_id) as event:
            organizing.edit_event(self.actor, event_id, _changed(terms_of(event), changes), dates)
        return self.show(event_id)

    def delete(self, request: Request, event_id: str) -> Response:
        """Deletes a draft."""
        drafts.delete_draft(self.actor, event_id)
        return Response(status=204)


class RehearsalQuerySerializer(Shape):
    entrant_count = serializers.IntegerField(
        min_value=FEWEST_ENTRANTS, max_value=MOST_ENTRANTS, required=False
    )
    match_s = serializers.IntegerField(min_value=1, max_value=36_000, required=False)


class RehearsedRoundSerializer(Shape):
    name = serializers.CharField()
    tables = serializers.SerializerMethodField(help_text="The names at each, in seat order.")
    byes = serializers.ListField(child=serializers.CharField())

    def get_tables(self, round_: Any) -> list[list[str]]:
        return [names for _, names in round_.tables]


class RehearsalSerializer(Shape):
    entrant_count = serializers.IntegerField(source="forecast.entrants")
    match_ms = serializers.IntegerField(source="forecast.match_ms")
    expected_ms = serializers.IntegerField(source="forecast.expected_ms")
    ends_at = serializers.DateTimeField(source="forecast.ends_at")
    latest_at = serializers.DateTimeField(source="forecast.latest_at", allow_null=True)
    cautions = serializers.ListField(source="forecast.cautions", child=serializers.CharField())
    drawn_entrant_count = serializers.IntegerField(source="sample.entrants")
    is_complete = serializers.BooleanField(
        source="sample.is_complete", help_text="Otherwise there is only the first draw."
    )
    rounds = RehearsedRoundSerializer(many=True)


@ForReferees.gets(RehearsalSerializer, read_scope="read", query=RehearsalQuerySerializer)
def show_rehearsal(view: ForReferees, event_id: str) -> object:
    """How long the event will take, and its draws with results by chance. Nothing is stored."""
    asked = view.asked()
    size, match_ms = asked.get("entrant_count", 0), asked.get("match_s", 0) * 1000
    later = postponed(view.request, view.event, more_rows=size * ROWS_AN_ENTRANT)
    return later or rehearse_event(view.event, terms_of(view.event), size, match_ms)
