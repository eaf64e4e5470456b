"""Calls for a referee, and announcements."""

from typing import Any

from django.db.models import QuerySet
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from frontend.api.endpoints import Listing
from frontend.api.events.access import ForReferees, InEvent
from frontend.api.serializers import PlayerSerializer, Shape
from tournaments.events.actions.control import announcements, calls
from tournaments.events.entries.names import show_as_entered
from tournaments.events.models import Announcement, RefereeCall


class RefereeCallSerializer(Shape):
    id = serializers.IntegerField()
    player = PlayerSerializer()
    match = serializers.CharField(source="match_id", allow_null=True)
    message = serializers.CharField(allow_blank=True)
    created_at = serializers.DateTimeField()
    referee = PlayerSerializer(allow_null=True, help_text="Who took or answered it.")
    answer = serializers.CharField(allow_blank=True)
    closed_at = serializers.DateTimeField(allow_null=True)


class NewCallSerializer(Shape):
    message = serializers.CharField(default="", allow_blank=True)


def as_entered(call: RefereeCall) -> RefereeCall:
    show_as_entered(call.event_id, [call.player])
    return call


class OwnCall(InEvent):
    read_scope = "read"
    serializer_class = RefereeCallSerializer

    def get(self, request: Request, event_id: str) -> Response:
        """The caller's open call, or else their last one if it was answered."""
        if call := calls.latest_call(self.actor, self.event):
            return self.reply(as_entered(call))
        raise NotFound("You have not called a referee.", "no_call")

    @extend_schema(request=NewCallSerializer)
    def post(self, request: Request, event_id: str) -> Response:
        """Calls a referee, or changes the message of the call that is open."""
        call = calls.call_referee(self.actor, event_id, **self.given(NewCallSerializer))
        return self.reply(as_entered(call))

    def delete(self, request: Request, event_id: str) -> Response:
        """Takes the caller's call back."""
        calls.cancel_call(self.actor, event_id)
        return Response(status=204)


class CallFilter(filters.FilterSet):
    is_open = filters.BooleanFilter("closed_at", "isnull")


class Calls(ForReferees, Listing):
    """Players' calls for a referee, the oldest first."""

    read_scope = "read"
    queryset = RefereeCall.objects.none()
    serializer_class = RefereeCallSerializer
    filterset_class = CallFilter

    def get_queryset(self) -> QuerySet[RefereeCall]:
        return self.event.calls.select_related("player", "referee")

    def paginate_queryset(self, queryset: Any) -> list[Any]:
        page = list(super().paginate_queryset(queryset) or ())
        show_as_entered(self.event.pk, [call.player for call in page])
        return page


class AnnouncementSerializer(Shape):
    id = serializers.IntegerField()
    text = serializers.CharField()
    created_at = serializers.DateTimeField()


class NewAnnouncementSerializer(Shape):
    text = serializers.CharField()


class Announcements(ForReferees, Listing):
    """The staff's word to everyone, the latest first."""

    serializer_class = AnnouncementSerializer

    def get_queryset(self) -> QuerySet[Announcement]:
        return self.event.announcements.all()

    @extend_schema(request=NewAnnouncementSerializer, responses={201: AnnouncementSerializer})
    def post(self, request: Request, event_id: str) -> Response:
        """Tells every entrant, and puts it on the event's page."""
        text = self.given(NewAnnouncementSerializer)["text"]
        return self.reply(announcements.announce(self.actor, event_id, text), 201)
