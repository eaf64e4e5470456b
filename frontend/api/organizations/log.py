"""The audit log of an organization or of an event."""

from typing import Any

from django.db.models import QuerySet
from django_filters import rest_framework as filters
from rest_framework import serializers

from frontend.api.endpoints import Listing
from frontend.api.filters import MomentFilter
from frontend.api.serializers import PlayerSerializer, Shape
from tournaments.organizations import audit
from tournaments.organizations.models import AuditEntry


class AuditLineSerializer(Shape):
    id = serializers.IntegerField(source="entry.pk")
    event = serializers.CharField(source="entry.event_id", allow_null=True)
    actor = PlayerSerializer(source="entry.actor", allow_null=True, help_text="Null for the site.")
    action = serializers.CharField(source="entry.action", help_text='Such as "result-corrected".')
    text = serializers.CharField()
    reason = serializers.CharField(source="entry.reason", allow_blank=True)
    is_public = serializers.BooleanField(source="entry.is_public")
    created_at = serializers.DateTimeField(source="entry.created_at")


class AuditFilter(filters.FilterSet):
    action = filters.CharFilter()
    created_after = MomentFilter("created_at", "gte")


class Log(Listing):
    queryset = AuditEntry.objects.none()
    serializer_class = AuditLineSerializer
    filterset_class = AuditFilter

    def entries(self) -> QuerySet[AuditEntry]:
        """Those that the caller may read."""
        raise NotImplementedError

    def get_queryset(self) -> QuerySet[AuditEntry]:
        return self.entries().select_related("actor").order_by("-pk")

    def paginate_queryset(self, queryset: Any) -> list[Any]:
        return audit.read(super().paginate_queryset(queryset) or ())
