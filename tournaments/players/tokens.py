"""Bearer tokens."""

import hashlib
import secrets
from collections.abc import Collection
from datetime import datetime, timedelta

from django.db.models import QuerySet

from games.refusal import Refusal
from tournaments.core import clock
from tournaments.core.broadcasts import broadcast
from tournaments.core.moments import written
from tournaments.players.models import Player, Scope, Token

REVOKED_GROUP = "access-revoked"
USE_NOTED_EVERY = timedelta(minutes=1)


def digest_of(secret: str) -> str:
    # The secret is random and long, so a slow password hash would add nothing.
    return hashlib.sha256(secret.encode()).hexdigest()


def digest_in(header: str) -> str | None:
    """Of the token in an `Authorization` header. None for any other scheme."""
    scheme, _, secret = header.partition(" ")
    return digest_of(secret.strip()) if scheme.lower() == "bearer" else None


def issue_token(
    player: Player,
    name: str = "Play",
    scopes: Collection[str] = (Scope.PLAY,),
    expires_at: datetime | None = None,
) -> str:
    """The secret, which cannot be shown again."""
    secret = f"nc_{secrets.token_urlsafe(32)}"
    Token.objects.create(
        player=player,
        name=name,
        scopes=[scope for scope in Scope.values if scope in scopes],
        digest=digest_of(secret),
        expires_at=expires_at,
    )
    return secret


def token_for_authorization(header: str) -> Token:
    """The token that an `Authorization` header holds, with its player. Its use is noted."""
    tokens = Token.objects.select_related("player__user", "player__owner__user")
    try:
        token = tokens.get(digest=digest_in(header))
    except Token.DoesNotExist:
        raise Refusal("bad_token", "Send a valid token as 'Authorization: Bearer TOKEN'.") from None
    if token.has_expired:
        raise Refusal("bad_token", "This token has expired. Make another on your account page.")
    player = token.player
    if player.banned_until:
        until = written(player.banned_until)
        raise Refusal("banned", f"You are suspended until {until}: {player.ban_reason}")
    if player.banned_at:
        raise Refusal("banned", f"You are banned from this site: {player.ban_reason}")
    if (account := (player.owner or player).user) and not account.is_active:
        raise Refusal("bad_token", "This account is closed. Ask the site's administrator.")
    _note_use(token)
    return token


def withdraw_tokens(tokens: QuerySet[Token]) -> None:
    """Their open sockets close too, on every web process."""
    tokens.delete()
    recheck_sockets()


def recheck_sockets() -> None:
    """Has every web process look now, not in a few seconds, for sockets that it must close."""
    broadcast(REVOKED_GROUP, {"type": "access.revoked"})


def _note_use(token: Token) -> None:
    now = clock.now()
    if token.last_used_at is None or now - token.last_used_at >= USE_NOTED_EVERY:
        token.last_used_at = now
        Token.objects.filter(pk=token.pk).update(last_used_at=now)
