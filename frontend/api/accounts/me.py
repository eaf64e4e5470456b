"""Who is calling, what they have, and what waits for them."""

from typing import Any

from allauth.account.internal.flows.reauthentication import is_reauthentication_required
from django.db.models import QuerySet
from django_filters import rest_framework as filters
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response

from frontend.account_export import everything_about
from frontend.api.endpoints import Endpoint, Listing
from frontend.api.serializers import PlayerSerializer, Shape
from tournaments.matches.listings import seats_held_by
from tournaments.matches.referee.state import Kind, Status
from tournaments.matches.seat_names import rename_seated
from tournaments.notices.inbox import notices_of, read_notices, see_notice
from tournaments.notices.models import Notice
from tournaments.notices.opt_outs import choose_mail, choose_warnings, wants_mail, wants_warnings
from tournaments.players.accounts import delete_player
from tournaments.players.bot_accounts import bots_of, owned_bot, retire_bot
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
    wants_mail = serializers.BooleanField(help_text="About events, and the results of challenges.")
    wants_ladder_warnings = serializers.BooleanField(
        help_text="Mail about a challenge that the caller must answer or play."
    )


class OwnSettingsSerializer(Shape):
    name = serializers.CharField()
    wants_mail = serializers.BooleanField()
    wants_ladder_warnings = serializers.BooleanField()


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
    scope = "account"
    read_scope = "read"
    serializer_class = MeSerializer

    def get(self, request: Request) -> Response:
        """The caller, what this request may do, and the seats that they hold now."""
        scopes = [scope for scope in Scope.values if self.caller.has_scope(scope)]
        me = self.actor
        return self.reply(
            {
                "player": me,
                "scopes": scopes,
                "seats": seats_held_by(me),
                "wants_mail": wants_mail(me),
                "wants_ladder_warnings": wants_warnings(me),
            }
        )

    @extend_schema(request=OwnSettingsSerializer)
    def patch(self, request: Request) -> Response:
        """Changes the caller's name, or whether they are sent mail."""
        changes = self.given(OwnSettingsSerializer, partial=True)
        if "name" in changes:
            rename_seated(self.actor, changes["name"])
        if "wants_mail" in changes:
            choose_mail(self.actor, wanted=changes["wants_mail"])
        if "wants_ladder_warnings" in changes:
            choose_warnings(self.actor, wanted=changes["wants_ladder_warnings"])
        return self.get(request)

    def delete(self, request: Request) -> Response:
        """Deletes a guest for good. Deleting an account takes its password, on its page."""
        if not self.actor.is_guest:
            raise PermissionDenied("Delete an account at /accounts/delete/.", "password_needed")
        delete_player(self.actor)
        return Response(status=204)


class Notices(Listing):
    """The caller's notices that still hold, the latest first."""

    read_scope = "read"
    queryset = Notice.objects.none()
    serializer_class = NoticeSerializer
    filterset_class = NoticeFilter

    def get_queryset(self) -> QuerySet[Notice]:
        return notices_of(self.actor)

    def paginate_queryset(self, queryset: Any) -> list[Any]:
        return read_notices(super().paginate_queryset(queryset) or ())


@Endpoint.posts(shows=NoticeSerializer)
def mark_seen(view: Endpoint, notice_id: int) -> Notice:
    """Marks a notice as seen, so that no socket is sent it again."""
    return see_notice(view.actor, notice_id)


@Endpoint.lists(OwnBotSerializer, read_scope="read")
def list_bots(view: Endpoint) -> QuerySet[Player]:
    """The caller's bot accounts. Making one makes a token, so only the account page can."""
    return bots_of(view.actor)


class Export(Endpoint):
    read_scope = "account"

    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request) -> Response:
        """All that the site holds about the caller, with their email addresses."""
        return Response(everything_about(self.actor))


@Endpoint.deletes(scope="account")
def retire_own_bot(view: Endpoint, bot_id: int) -> None:
    """Retires one of the caller's bots for good. Its matches stay, and its name is free."""
    bot = owned_bot(view.actor, bot_id)
    # The page asks for the password. A token was made with it, but a session may be old.
    is_browser = view.caller.token is None
    if is_browser and is_reauthentication_required(view.request._request, app=""):
        raise PermissionDenied("Retire it at /accounts/bots/.", "password_needed")
    retire_bot(view.actor, bot.pk)
