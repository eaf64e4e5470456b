"""Events that add up to a table."""

from typing import Any

from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from frontend.api.endpoints import Endpoint, Listing
from frontend.api.organizations.shapes import OrganizationNameSerializer
from frontend.api.serializers import PlayerSerializer, Shape
from tournaments.events.models import Event
from tournaments.organizations.models import Organization
from tournaments.ranked.circuits import listings, organizing
from tournaments.ranked.circuits.formula import Row, Score
from tournaments.ranked.circuits.table import table_of
from tournaments.ranked.models import Circuit
from tournaments.visibility import may_see_publication


class CircuitTermsSerializer(Shape):
    name = serializers.CharField()
    description = serializers.CharField(default="", allow_blank=True, help_text="In Markdown.")
    best_results = serializers.IntegerField(
        default=None,
        allow_null=True,
        min_value=1,
        max_value=organizing.MOST_RESULTS,
        help_text="How many of a player's results count. Null if all do.",
    )
    is_public = serializers.BooleanField(default=True, help_text="If so, only public events count.")


class CircuitSerializer(CircuitTermsSerializer):
    id = serializers.CharField()
    organization = OrganizationNameSerializer()
    created_at = serializers.DateTimeField()
    closed_at = serializers.DateTimeField(allow_null=True)
    hidden_at = serializers.DateTimeField(allow_null=True, help_text="By a moderator.")


class CircuitEventChoiceSerializer(Shape):
    event = serializers.CharField(source="event_id")


class CircuitEventSerializer(Shape):
    id = serializers.CharField()
    name = serializers.CharField()
    status = serializers.ChoiceField(Event.Status.values)
    starts_at = serializers.DateTimeField(allow_null=True)


class CircuitScoreSerializer(Shape):
    event = serializers.SerializerMethodField(help_text="Null if the caller may not know of it.")
    place = serializers.IntegerField()
    last_place = serializers.IntegerField(help_text="The last of those that a tie covers.")
    field_size = serializers.IntegerField(source="field")
    share = serializers.FloatField(help_text="Below 1 if someone else played some of the matches.")
    points = serializers.IntegerField()

    def get_event(self, score: Score) -> str | None:
        return score.event_id if score.event_id in self.context["known_events"] else None


class CircuitRowSerializer(Shape):
    rank = serializers.IntegerField()
    player = serializers.SerializerMethodField()
    total = serializers.IntegerField()
    counted = CircuitScoreSerializer(many=True)
    dropped = CircuitScoreSerializer(many=True)

    @extend_schema_field(PlayerSerializer)
    def get_player(self, row: Row) -> Any:
        return PlayerSerializer(self.context["players"][row.player_id]).data


class OfCircuit(Endpoint):
    scope = "organize"
    serializer_class: Any = CircuitSerializer

    def find(self) -> Circuit:
        """One that the caller may not see is not found."""
        circuit = get_object_or_404(Circuit, pk=self.kwargs["circuit_id"])
        if not may_see_publication(self.viewer, circuit):
            raise Http404
        return circuit

    def subjects(self) -> list[object]:
        return [self.find().pk]

    def answer(self, result: object) -> Circuit:
        return self.find()


@extend_schema(tags=["circuits"])
class Circuits(OfCircuit, Listing):
    """An organization's circuits that the caller may see, open ones first."""

    def get_queryset(self) -> QuerySet[Circuit]:
        return listings.circuits_for(self.viewer, self._organization())

    @extend_schema(request=CircuitTermsSerializer, responses={201: CircuitSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Makes a circuit."""
        organization, given = self._organization(), self.given(CircuitTermsSerializer)
        return self.reply(organizing.create_circuit(self.actor, organization.pk, **given), 201)

    def _organization(self) -> Organization:
        return get_object_or_404(Organization, slug=self.kwargs["slug"])


class OneCircuit(OfCircuit):
    def get(self, request: Request, circuit_id: str) -> Response:
        """A circuit."""
        return self.reply(self.find())

    @extend_schema(request=CircuitTermsSerializer)
    def patch(self, request: Request, circuit_id: str) -> Response:
        """Changes an open circuit."""
        stored = CircuitTermsSerializer(self.find()).data
        terms = {**stored, **self.given(CircuitTermsSerializer, partial=True)}
        return self.reply(organizing.edit_circuit(self.actor, circuit_id, **terms))


@OfCircuit.lists(CircuitEventSerializer)
def list_events(view: OfCircuit, circuit_id: str) -> QuerySet[Event]:
    """A circuit's events that the caller may know of, in the order of play."""
    return listings.events_known_to(view.viewer, view.find())


class Standings(OfCircuit, Listing):
    serializer_class = CircuitRowSerializer

    def get(self, request: Request, **path: Any) -> Response:
        """A circuit's table, with the score that each event gave."""
        circuit = self.find()
        rows = self.paginate_queryset(table_of(circuit)) or []
        known = {one.pk for one in listings.events_known_to(self.viewer, circuit)}
        context = {
            "players": listings.players_in(known, [row.player_id for row in rows]),
            "known_events": known,
        }
        shown = CircuitRowSerializer(rows, many=True, context=context)
        return self.get_paginated_response(shown.data)


close = OfCircuit.calling(
    organizing.close_circuit, "Closes a circuit, and awards its trophies.", shows=CircuitSerializer
)
reopen = OfCircuit.calling(
    organizing.reopen_circuit,
    "Opens a circuit again, and takes its trophies back.",
    shows=CircuitSerializer,
)
add_event = OfCircuit.calling(
    organizing.add_event,
    "Puts an event in a circuit, with the later ones of its series.",
    CircuitEventChoiceSerializer,
)
remove_event = OfCircuit.calling(
    organizing.remove_event, "Takes an event out of a circuit.", CircuitEventChoiceSerializer
)
