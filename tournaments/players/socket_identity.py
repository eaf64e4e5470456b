"""Which player has opened a WebSocket. The ORM and a thread would be most of what that costs."""

from typing import Any
from urllib.parse import urlsplit

import msgspec
from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.http import parse_cookie
from django.http.request import split_domain_port, validate_host
from django.utils.crypto import constant_time_compare

from tournaments.core import clock
from tournaments.core.async_database import AsyncDatabase, for_each
from tournaments.players.identity import GUEST_KEY
from tournaments.players.models import Scope, User
from tournaments.players.sessions import SessionStore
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

_TOKEN_SQL = f"""
SELECT held.id, held.player_id, held.scopes, %(now)s,
       held.last_used_at IS NULL OR held.last_used_at <= %(long_ago)s AS is_stale
FROM players_token held {_HOLDER}
WHERE held.digest = %(digest)s AND ({_IS_BARRED} OR held.expires_at <= %(now)s) IS NOT TRUE
"""
# Locked rows are skipped, or two processes' batches could deadlock.
_USE_TOKEN_SQL = f"""
WITH good AS ({for_each(_TOKEN_SQL, digest="text", now="timestamptz", long_ago="timestamptz")}),
noted AS (
    UPDATE players_token SET last_used_at = (SELECT max(good.now) FROM good) WHERE id IN (
        SELECT id FROM players_token WHERE id = ANY(ARRAY(SELECT id FROM good WHERE is_stale))
        FOR NO KEY UPDATE SKIP LOCKED
    )
)
SELECT ordinality, id, player_id, scopes FROM good
"""
_SESSION_SQL = for_each(
    "SELECT session_data FROM django_session WHERE session_key = %(key)s AND expire_date > now()",
    key="text",
)
_PLAYER_SQL = for_each(
    f"""
    SELECT player.id, account.password
    FROM players_player player LEFT JOIN players_user account ON account.id = player.user_id
    WHERE (player.user_id = %(user)s OR player.id = %(guest)s AND player.user_id IS NULL)
      AND ({_IS_BARRED}) IS NOT TRUE
    ORDER BY player.user_id NULLS LAST LIMIT 1
    """,
    user="bigint",
    guest="bigint",
)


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
    key = session_key(scope)
    return await _of_session(key, database) if key else None


def sends_token(scope: dict[str, Any]) -> bool:
    return _headers(scope).get("authorization", "").lower().startswith("bearer")


def session_key(scope: dict[str, Any]) -> str | None:
    headers = _headers(scope)
    key = parse_cookie(headers.get("cookie", "")).get(settings.SESSION_COOKIE_NAME, "")
    is_ours = key.isalnum() and _is_our_origin(headers.get("origin", ""), headers.get("host", ""))
    return key if is_ours else None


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
    now = clock.now()
    asked = {"digest": digest_in(authorization), "now": now, "long_ago": now - USE_NOTED_EVERY}
    for token_id, player_id, scopes in await database.fetch_batched(_USE_TOKEN_SQL, **asked):
        return Identity(player_id, Scope.PLAY in scopes, token_id=token_id)
    return None


async def _of_session(key: str, database: AsyncDatabase) -> Identity | None:
    """Finds whom `identity.find_player` would find for a page."""
    if not (rows := await database.fetch_batched(_SESSION_SQL, key=key)):
        return None
    session = SessionStore().decode(rows[0][0])
    is_signed_in = session.get(BACKEND_SESSION_KEY) in settings.AUTHENTICATION_BACKENDS
    asked = {
        "user": session[SESSION_KEY] if is_signed_in else None,
        "guest": session.get(GUEST_KEY),
    }
    for player_id, password in await database.fetch_batched(_PLAYER_SQL, **asked):
        if password is None:
            return Identity(player_id, session_key=key)
        expected = User(password=password).get_session_auth_hash()
        if constant_time_compare(session.get(HASH_SESSION_KEY, ""), expected):
            return Identity(player_id, session_key=key, password_mark=password[-12:])
    return None
