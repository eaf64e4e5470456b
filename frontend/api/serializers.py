"""The shapes that all parts of the API share."""

from difflib import get_close_matches
from typing import Any

from django.http import QueryDict
from drf_spectacular.utils import OpenApiExample, extend_schema_serializer
from rest_framework import serializers
from rest_framework.exceptions import ParseError


class Shape(serializers.Serializer[Any]):
    is_strict = True
    """Refuses a field that it does not know. A misspelt `visibility` must not publish an event."""

    def to_internal_value(self, data: Any) -> Any:
        # A query also holds the parameters of the pages and the filters.
        is_body = isinstance(data, dict) and not isinstance(data, QueryDict)
        if self.is_strict and is_body and (unknown := data.keys() - self.fields.keys()):
            name = min(unknown)[:50]
            like = get_close_matches(name, self.fields, n=1, cutoff=0.7)
            advice = f"Did you mean {like[0]!a}?" if like else "Leave it out."
            raise ParseError(f"This route takes no field {name!a}. {advice}", "unknown_field")
        return super().to_internal_value(data)


def example(**body: Any) -> Any:
    """Gives a shape the body that the reference page offers to send."""
    offered = OpenApiExample("Example", body, request_only=True)
    return extend_schema_serializer(examples=[offered])


class ErrorSerializer(Shape):
    code = serializers.CharField()
    message = serializers.CharField()


class ReasonSerializer(Shape):
    reason = serializers.CharField()


class BotLevelField(serializers.CharField):
    def __init__(self) -> None:
        super().__init__(allow_null=True, help_text="Only for a house bot.")

    def to_representation(self, value: str) -> Any:
        return value or None


class PlayerSerializer(Shape):
    id = serializers.IntegerField()
    name = serializers.CharField()
    is_guest = serializers.BooleanField()
    is_bot = serializers.BooleanField(help_text="A house bot, or someone's own program.")
    bot_level = BotLevelField()
    owner = serializers.IntegerField(
        source="owner_id", allow_null=True, help_text="Who runs this bot, unless the site does."
    )
