"""An organization as it is named, and as it is shown."""

from rest_framework import serializers

from frontend.api.serializers import Shape
from frontend.links import absolute
from tournaments.organizations.models import Organization


class OrganizationNameSerializer(Shape):
    slug = serializers.CharField()
    name = serializers.CharField(source="__str__")


class OrganizationSerializer(OrganizationNameSerializer):
    url = serializers.SerializerMethodField()
    description = serializers.CharField(allow_blank=True, help_text="In Markdown.")
    is_personal = serializers.SerializerMethodField()
    created_at = serializers.DateTimeField()
    closed_at = serializers.DateTimeField(allow_null=True)
    hidden_at = serializers.DateTimeField(allow_null=True, help_text="By a moderator.")

    def get_url(self, organization: Organization) -> str:
        return absolute(organization.get_absolute_url())

    def get_is_personal(self, organization: Organization) -> bool:
        return organization.personal_of_id is not None
