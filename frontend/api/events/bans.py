"""Whom an event's organization keeps out of all its events."""

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers

from frontend.api.endpoints import Listing
from frontend.api.events.access import ForOrganizers
from frontend.api.serializers import PlayerSerializer, Shape
from tournaments.events.models import Ban
from tournaments.events.reads.bans import bans_for


class OrganizationBanSerializer(Shape):
    player = PlayerSerializer(source="as_banned")
    reason = serializers.CharField()
    created_by = PlayerSerializer()
    created_at = serializers.DateTimeField()


@extend_schema(tags=["entrants"])
class Bans(ForOrganizers, Listing):
    """Whom the event's organization has banned, the latest first."""

    read_scope = "read"
    serializer_class = OrganizationBanSerializer

    def get_queryset(self) -> QuerySet[Ban]:
        return bans_for(self.event)
