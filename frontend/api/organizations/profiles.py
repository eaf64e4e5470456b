"""Finding and founding organizations, what one says about itself, and its log."""

from django.db import transaction
from django.db.models import QuerySet
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from frontend.api.endpoints import Listing
from frontend.api.organizations.access import Managed
from frontend.api.organizations.log import Log
from frontend.api.organizations.shapes import OrganizationSerializer
from frontend.api.serializers import Shape
from tournaments.events.reads import listings
from tournaments.organizations import founding
from tournaments.organizations.models import AuditEntry, Organization
from tournaments.organizations.roles import lock_organization


class OrganizationProfileSerializer(Shape):
    name = serializers.CharField(allow_blank=True, help_text="Only a personal one may have none.")
    slug = serializers.CharField(required=False, help_text="Else it is made from the name.")
    description = serializers.CharField(required=False, allow_blank=True, help_text="In Markdown.")


class OrganizationFilter(filters.FilterSet):
    search = filters.CharFilter("name", "icontains", help_text="A part of the name.")


class Organizations(Listing):
    """The directory, the largest first."""

    scope = "organize"
    queryset = Organization.objects.none()
    serializer_class = OrganizationSerializer
    filterset_class = OrganizationFilter

    def get_queryset(self) -> QuerySet[Organization]:
        return listings.directory()

    @extend_schema(request=OrganizationProfileSerializer, responses={201: OrganizationSerializer})
    def post(self, request: Request) -> Response:
        """Founds an organization, with the caller as its owner."""
        profile = self.given(OrganizationProfileSerializer)
        return self.reply(founding.create_organization(self.actor, **profile), 201)


class OneOrganization(Managed):
    serializer_class = OrganizationSerializer

    def get(self, request: Request, slug: str) -> Response:
        """What an organization says about itself."""
        return self.reply(self.organization)

    @extend_schema(request=OrganizationProfileSerializer)
    def patch(self, request: Request, slug: str) -> Response:
        """Changes the fields that are sent."""
        changes = self.given(OrganizationProfileSerializer, partial=True)
        # Read under the lock, so that the fields left out undo nobody's edit.
        with transaction.atomic():
            was = lock_organization(self.organization.pk)
            profile = {"name": was.name, "slug": was.slug, "description": was.description}
            return self.reply(founding.edit_organization(self.actor, was.pk, **profile | changes))


class OrganizationLog(Managed, Log):
    """For the staff: who did what in the organization and its events, the latest first."""

    read_scope = "read"

    def entries(self) -> QuerySet[AuditEntry]:
        return self.organization.audit_entries.all()
