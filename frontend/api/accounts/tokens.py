"""No route here makes a token, so a stolen one cannot outlive its revocation."""

from django.db.models import QuerySet
from rest_framework import serializers

from frontend.api.endpoints import Endpoint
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


@Endpoint.lists(TokenSerializer, read_scope="read")
def list_tokens(view: Endpoint) -> QuerySet[Token]:
    """The caller's tokens, without their secrets."""
    return tokens_of(view.actor)


@Endpoint.deletes(scope="read")
def revoke(view: Endpoint, token_id: int) -> None:
    """Revokes a token: the one that asks or, if that can write, one with no further scope."""
    revoke_token(view.actor, token_id, using=view.caller.token)
