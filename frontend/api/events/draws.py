"""A draw that waits for an organizer. Each change takes the `version` that the caller saw."""

from rest_framework import serializers

from frontend.api.events.access import ForOrganizers
from frontend.api.serializers import Shape
from games.refusal import Refusal
from tournaments.events.models import Event
from tournaments.events.reads.held_draws import DrawnTable, describe_draw, held_draw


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


def waiting_draw(event: Event) -> dict[str, object]:
    if (held := held_draw(event)) is None:
        raise Refusal("no_draw", "No draw is waiting.")
    return describe_draw(held) | {"version": held.version, "is_outdated": held.is_outdated}


@ForOrganizers.gets(HeldDrawSerializer, read_scope="read")
def show_draw(view: ForOrganizers, event_id: str) -> dict[str, object]:
    """The draw that waits to be published."""
    return waiting_draw(view.event)
