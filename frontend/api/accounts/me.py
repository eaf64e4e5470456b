"""Who is calling, and what waits for them."""

from typing import cast

from django.db.models import QuerySet
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from frontend.api.authentication import Caller
from frontend.api.endpoints import Endpoint, Listing
from frontend.api.serializers import PlayerSerializer, Shape
from tournaments.matches.listings import seats_held_by
from tournaments.matches.referee.state import Kind, Status
from tournaments.notices.inbox import notices_of, see_notice
from tournaments.notices.models import Notice
from tournaments.players.bot_accounts import bots_of
from tournaments.players.models import Player, Scope


class HeldSeatSerializer(Shape):
    match = serializers.CharField(source="match_id")
    seat = serializers.IntegerField(source="number")
    game = serializers.CharField(source="match.game")
    kind = serializers.ChoiceField([kind.value for kind in Kind], source="match.kind")
    status = serializers.ChoiceField([status.value for status in Status], source="match.status")


class MeSerializer(Shape):
    player = PlayerSerializer()
    scopes = serializers.ListField(child=serializers.ChoiceField(Scope.values))
    seats = HeldSeatSerializer(many=True)


class NoticeSerializer(Shape):
    id = serializers.IntegerField()
    kind = serializers.CharField()
    text = serializers.CharField()
    path = serializers.CharField(allow_blank=True)
    facts = serializers.DictField(help_text="Ids and numbers, such as `event` or `match`.")
    created_at = serializers.DateTimeField()
    seen_at = serializers.DateTimeField(allow_null=True)


class OwnBotSerializer(PlayerSerializer):
    last_used_at = serializers.DateTimeField(allow_null=True)


class NoticeFilter(filters.FilterSet):
    is_seen = filters.BooleanFilter("seen_at", "isnull", exclude=True)

    class Meta:
        model = Notice
        fields = ["kind"]


class Me(Endpoint):
    read_scope = "read"
    serializer_class = MeSerializer

    def get(self, request: Request) -> Response:
        """The caller, what this request may do, and the seats that they hold now."""
        scopes = [scope for scope in Scope.values if cast(Caller, request.auth).has_scope(scope)]
        seats = seats_held_by(self.actor)
        return self.reply({"player": self.actor, "scopes": scopes, "seats": seats})


class Notices(Listing):
    """The caller's notices that still hold, the latest first."""

    read_scope = "read"
    queryset = Notice.objects.none()
    serializer_class = NoticeSerializer
    filterset_class = NoticeFilter

    def get_queryset(self) -> QuerySet[Notice]:
        return notices_of(self.actor)


class SeeNotice(Endpoint):
    serializer_class = NoticeSerializer

    @extend_schema(request=None)
    def post(self, request: Request, notice_id: int) -> Response:
        """Marks a notice as seen, so that no socket is sent it again."""
        return self.reply(see_notice(self.actor, notice_id))


class Bots(Listing):
    """The caller's bot accounts. Making one makes a token, so only the account page can."""

    read_scope = "read"
    queryset = Player.objects.none()
    serializer_class = OwnBotSerializer

    def get_queryset(self) -> QuerySet[Player]:
        return bots_of(self.actor)
