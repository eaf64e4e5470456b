"""Filters that several lists share."""

from datetime import UTC, datetime

from django import forms
from django_filters import rest_framework as filters
from django_filters.fields import IsoDateTimeField
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema_field

from games.registry import all_games


@extend_schema_field(OpenApiTypes.INT)
class WholeNumberFilter(filters.Filter):
    field_class = forms.IntegerField


class _MomentField(IsoDateTimeField):
    def to_python(self, value: str) -> datetime | None:
        """In UTC, since PostgreSQL takes fewer offsets than RFC 3339 allows."""
        moment = super().to_python(value)
        try:
            return moment and moment.astimezone(UTC)
        except OverflowError:
            raise forms.ValidationError("Give a time between the years 1 and 9999.") from None


class MomentFilter(filters.IsoDateTimeFilter):
    field_class = _MomentField


def game_filter(field_name: str = "game") -> filters.ChoiceFilter:
    return filters.ChoiceFilter(field_name, choices=[(one.key, one.name) for one in all_games()])
