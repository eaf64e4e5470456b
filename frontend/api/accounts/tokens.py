"""No route here makes a token, so a stolen one cannot outlive its revocation."""

from typing import cast

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from frontend.api.authentication import Caller
from frontend.api.endpoints import Endpoint, Listing
from frontend.api.serializers import Shape
from tournaments.players.models import Scope, Token
from tournaments.players.personal_tokens import revoke_token, tokens_of


class TokenSerializer(Shape):
    id = serializers.IntegerField()
    name = serializers.CharField()
    scopes = serializers.ListField(child=serializers.ChoiceField(Scope.values))
    is_current = serializers.SerializerMethodField()
    created_at = serializers.DateTimeField()
    last_used_at = serializers.DateTimeField(allow_null=True)
    expires_at = serializers.DateTimeField(allow_null=True)

    def get_is_current(self, token: Token) -> bool:
        """Whether this request was made with it."""
        return bool(token == self.context["request"].auth.token)


class Tokens(Listing):
    """The caller's tokens, without their secrets."""

    read_scope = "read"
    queryset = Token.objects.none()
    serializer_class = TokenSerializer

    def get_queryset(self) -> QuerySet[Token]:
        return tokens_of(self.actor)


class OwnToken(Endpoint):
    scope = "read"

    @extend_schema(request=None, responses={204: None})
    def delete(self, request: Request, token_id: int) -> Response:
        """Revokes a token: the one that asks or, if that can write, one with no further scope."""
        revoke_token(self.actor, token_id, using=cast(Caller, request.auth).token)
        return Response(status=204)
