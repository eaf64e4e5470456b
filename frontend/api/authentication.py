"""The caller is a player, who need not have an account. `request.auth` is a `Caller`."""

from dataclasses import dataclass
from typing import Any

from django.contrib.auth.models import AnonymousUser
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication, SessionAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from frontend.visitors import current_player
from games.refusal import Refusal
from tournaments.players.models import Player, Token
from tournaments.players.tokens import token_for_authorization


@dataclass(frozen=True)
class Caller:
    player: Player
    token: Token | None = None
    """None for a browser."""

    def has_scope(self, scope: str) -> bool:
        return self.token is None or self.token.allows(scope)


class BearerAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[Any, Caller] | None:
        header = request.headers.get("Authorization")
        if not header:
            return None
        try:
            token = token_for_authorization(header)
        except Refusal as refusal:
            raise AuthenticationFailed(refusal.message, refusal.code) from None
        return token.player.user or AnonymousUser(), Caller(token.player, token)

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class BrowserAuthentication(SessionAuthentication):
    def authenticate(self, request: Request) -> tuple[Any, Caller] | None:
        player = current_player(request._request)
        if player is None:
            return None
        self.enforce_csrf(request)
        return request._request.user, Caller(player)


class BearerScheme(OpenApiAuthenticationExtension):
    target_class = BearerAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: object) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


class BrowserScheme(OpenApiAuthenticationExtension):
    target_class = BrowserAuthentication
    name = "session"

    def get_security_definition(self, auto_schema: object) -> dict[str, str]:
        how = "A browser that is signed in sends this by itself. To write, add `X-CSRFToken`."
        return {"type": "apiKey", "in": "cookie", "name": "sessionid", "description": how}
