"""Those who had an entry, and got no place."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers

from frontend.api.endpoints import Listing
from frontend.api.events.access import ForReferees
from frontend.api.serializers import PlayerSerializer, Shape
from tournaments.events.entries import left_out


class LeftOutSerializer(Shape):
    player = PlayerSerializer(source="as_entered")
    reason = serializers.CharField(help_text="`not-checked-in`, `no-place` or `not-approved`.")
    created_at = serializers.DateTimeField()


@extend_schema(tags=["entrants"])
class LeftOutList(ForReferees, Listing):
    """For the staff: those who had an entry, and got no place."""

    read_scope = "read"
    serializer_class = LeftOutSerializer

    def get_queryset(self) -> Any:
        return left_out.left_out_of(self.event)
