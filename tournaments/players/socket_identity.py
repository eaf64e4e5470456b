"""Which player has opened a WebSocket."""

from importlib import import_module
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from channels.db import database_sync_to_async
from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpRequest, parse_cookie
from django.http.request import split_domain_port, validate_host

from games.refusal import Refusal
from tournaments.players.identity import find_player
from tournaments.players.models import Scope
from tournaments.players.tokens import token_for_authorization


class Identity(NamedTuple):
    player_id: int
    token_id: int | None = None
    may_play: bool = True


async def socket_identity(scope: dict[str, Any]) -> Identity | None:
    """A program is known by its token, and a browser by its session on one of our own pages."""
    # Not on Channels' one shared thread, where a slow query would stall every other connection.
    if authorization := _headers(scope).get("authorization"):
        return await database_sync_to_async(_of_token, thread_sensitive=False)(authorization)
    if (session := socket_session(scope)) is not None:
        return await database_sync_to_async(_of_session, thread_sensitive=False)(session)
    return None


def sends_token(scope: dict[str, Any]) -> bool:
    return _headers(scope).get("authorization", "").lower().startswith("bearer")


def socket_session(scope: dict[str, Any]) -> SessionBase | None:
    """It is loaded when it is first read."""
    headers = _headers(scope)
    key = parse_cookie(headers.get("cookie", "")).get(settings.SESSION_COOKIE_NAME)
    if key and _is_our_origin(headers.get("origin", ""), headers.get("host", "")):
        return import_module(settings.SESSION_ENGINE).SessionStore(key)
    return None


def _headers(scope: dict[str, Any]) -> dict[str, str]:
    return {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}


def _is_our_origin(origin: str, host: str) -> bool:
    if origin in settings.CSRF_TRUSTED_ORIGINS:
        return True
    try:
        same_host = urlsplit(origin).netloc == host
    except ValueError:
        return False
    return same_host and validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)


def _of_token(authorization: str) -> Identity | None:
    try:
        token = token_for_authorization(authorization)
    except Refusal:
        return None
    return Identity(token.player_id, token.pk, token.allows(Scope.PLAY))


def _of_session(session: SessionBase) -> Identity | None:
    request = HttpRequest()
    request.session = session
    player = find_player(get_user(request), request.session)
    return Identity(player.pk) if player else None
