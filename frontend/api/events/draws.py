"""A draw that waits for an organizer. Each change takes the `version` that the caller saw."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from frontend.api.events.access import ForOrganizers
from frontend.api.serializers import Shape
from frontend.pages.organize.control.draws import DrawnTable, describe_draw
from games.refusal import Refusal
from tournaments.events.actions.control import held_draws
from tournaments.events.reads.held_draws import held_draw


class DrawnTableSerializer(Shape):
    label = serializers.CharField()  # type: ignore[assignment]
    entrants = serializers.SerializerMethodField(help_text="In seat order. One alone has a bye.")
    warnings = serializers.ListField(child=serializers.CharField())
    reasons = serializers.ListField(child=serializers.CharField())

    def get_entrants(self, table: DrawnTable) -> list[int]:
        return [entry for entry, _, _ in table.sides]


class DrawVersionSerializer(Shape):
    version = serializers.CharField()


class HeldDrawSerializer(DrawVersionSerializer):
    name = serializers.CharField()
    is_outdated = serializers.BooleanField(help_text="The field or a result has changed since.")
    may_reseat = serializers.BooleanField(help_text="Whether a swap may cross tables.")
    tables = DrawnTableSerializer(many=True)


class SwapSerializer(DrawVersionSerializer):
    first = serializers.IntegerField(help_text="An entrant.")
    second = serializers.IntegerField(help_text="Another.")


class ShowsDraw(ForOrganizers):
    serializer_class = HeldDrawSerializer

    def show(self) -> Response:
        if (held := held_draw(self.event)) is None:
            raise Refusal("no_draw", "No draw is waiting.")
        state = {"version": held.version, "is_outdated": held.is_outdated}
        return self.reply(describe_draw(held) | state)


class Draw(ShowsDraw):
    read_scope = "read"

    def get(self, request: Request, event_id: str) -> Response:
        """The draw that waits to be published."""
        return self.show()


class Swap(ShowsDraw):
    @extend_schema(request=SwapSerializer)
    def post(self, request: Request, event_id: str) -> Response:
        """Has two entrants change places."""
        held_draws.swap_seats(self.actor, event_id, **self.given(SwapSerializer))
        return self.show()


class Redraw(ForOrganizers):
    @extend_schema(request=DrawVersionSerializer, responses={204: None})
    def post(self, request: Request, event_id: str) -> Response:
        """Draws with the field and results as they are now, which may leave nothing to draw."""
        held_draws.redraw(self.actor, event_id, **self.given(DrawVersionSerializer))
        return Response(status=204)


class Publish(ForOrganizers):
    @extend_schema(request=DrawVersionSerializer, responses={204: None})
    def post(self, request: Request, event_id: str) -> Response:
        """Publishes the draw, and calls the players."""
        held_draws.publish_draw(self.actor, event_id, **self.given(DrawVersionSerializer))
        return Response(status=204)
