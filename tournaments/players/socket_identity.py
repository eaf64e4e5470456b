"""Which player has opened a WebSocket."""

from importlib import import_module
from typing import Any
from urllib.parse import urlsplit

import msgspec
from channels.db import database_sync_to_async
from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpRequest, parse_cookie
from django.http.request import split_domain_port, validate_host

from tournaments.core import clock
from tournaments.core.async_database import AsyncDatabase
from tournaments.players.identity import find_player
from tournaments.players.models import Scope, User
from tournaments.players.tokens import USE_NOTED_EVERY, digest_in

_HOLDER = """
LEFT JOIN players_player player ON player.id = held.player_id
LEFT JOIN players_player owner ON owner.id = player.owner_id
LEFT JOIN players_user account ON account.id = coalesce(owner.user_id, player.user_id)
"""
_IS_BARRED = (
    "player.banned_at IS NOT NULL OR player.deleted_at IS NOT NULL OR NOT account.is_active"
)

LAPSED_SQL = f"""
SELECT held.number
FROM ROWS FROM (
    json_to_recordset(%(identities)s::json)
    AS (player_id bigint, token_id bigint, session_key text, password_mark text)
) WITH ORDINALITY AS held(player_id, token_id, session_key, password_mark, number)
{_HOLDER}
LEFT JOIN players_token token ON token.id = held.token_id
LEFT JOIN django_session session ON session.session_key = held.session_key
WHERE {_IS_BARRED}
   OR (token.id IS NULL AND session.session_key IS NULL)
   OR token.expires_at <= %(now)s OR session.expire_date <= now()
   OR right(account.password, length(held.password_mark)) <> held.password_mark
"""
"""Which of a JSON list of identities would not be granted again, counting from 1."""

_USE_TOKEN_SQL = f"""
WITH good AS (
    SELECT held.id, held.player_id, held.scopes FROM players_token held {_HOLDER}
    WHERE digest = %(digest)s AND ({_IS_BARRED} OR held.expires_at <= %(now)s) IS NOT TRUE
), noted AS (
    UPDATE players_token token SET last_used_at = %(now)s FROM good
    WHERE token.id = good.id AND (last_used_at IS NULL OR last_used_at <= %(long_ago)s)
)
SELECT id, player_id, scopes FROM good
"""


class Identity(msgspec.Struct, frozen=True, omit_defaults=True):
    player_id: int
    may_play: bool = True
    token_id: int | None = None
    session_key: str | None = None
    password_mark: str | None = None
    """The end of the password's hash. A new password ends the account's other sessions."""


async def socket_identity(scope: dict[str, Any], database: AsyncDatabase) -> Identity | None:
    """A program is known by its token, and a browser by its session on one of our own pages."""
    if authorization := _headers(scope).get("authorization"):
        return await _of_token(authorization, database)
    # Not on Channels' one shared thread, where a slow query would stall every other connection.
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


async def _of_token(authorization: str, database: AsyncDatabase) -> Identity | None:
    """Through the ORM and a thread, this would be most of what a connection costs."""
    now = clock.now()
    asked = {"digest": digest_in(authorization), "now": now, "long_ago": now - USE_NOTED_EVERY}
    for token_id, player_id, scopes in await database.fetch(_USE_TOKEN_SQL, asked):
        return Identity(player_id, Scope.PLAY in scopes, token_id=token_id)
    return None


def _of_session(session: SessionBase) -> Identity | None:
    request = HttpRequest()
    request.session = session
    user = get_user(request)
    if (player := find_player(user, session)) is None:
        return None
    mark = user.password[-12:] if isinstance(user, User) else None
    return Identity(player.pk, session_key=session.session_key, password_mark=mark)
