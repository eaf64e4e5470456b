"""The shapes that all parts of the API share."""

from typing import Any

from rest_framework import serializers


class Shape(serializers.Serializer[Any]):
    pass


class ErrorSerializer(Shape):
    code = serializers.CharField()
    message = serializers.CharField()


class ReasonSerializer(Shape):
    reason = serializers.CharField()


class PlayerSerializer(Shape):
    id = serializers.IntegerField()
    name = serializers.CharField()
    is_guest = serializers.BooleanField()
    is_bot = serializers.BooleanField()
    owner = serializers.IntegerField(
        source="owner_id", allow_null=True, help_text="Who runs this bot, unless the site does."
    )
