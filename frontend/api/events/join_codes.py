"""The code by which people join an event."""

from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from frontend.api.events.access import ForReferees
from frontend.api.serializers import Shape
from frontend.links import absolute
from tournaments.events.models import Event


class JoinCodeSerializer(Shape):
    code = serializers.CharField(source="join_code")
    url = serializers.SerializerMethodField()

    def get_url(self, event: Event) -> str:
        return absolute(reverse("join-by-code", args=[event.join_code]))


@extend_schema(tags=["entrants"])
class JoinCode(ForReferees):
    read_scope = "organize"
    serializer_class = JoinCodeSerializer

    def get(self, request: Request, event_id: str) -> Response:
        """The code that leads to the event, and invites to one that is by invitation."""
        return self.reply(self.event)
