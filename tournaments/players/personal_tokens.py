"""The tokens that people make for their own programs."""

from collections.abc import Collection
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet

from games.refusal import Refusal
from tournaments.core import clock
from tournaments.players.conduct import lock_account
from tournaments.players.models import Player, Scope, Token
from tournaments.players.names import clean_name
from tournaments.players.tokens import issue_token, withdraw_tokens

LONGEST_DAYS = 366


def tokens_of(player: Player) -> QuerySet[Token]:
    return player.tokens.order_by("-pk")


@transaction.atomic
def create_token(actor: Player, name: str, scopes: Collection[str], days: int | None = None) -> str:
    """The secret. A scope gives no right that the actor lacks: each service still checks."""
    lock_account(actor)
    name = clean_name(name)
    if actor.tokens.filter(name__iexact=name).exists():
        raise Refusal("bad_name", "You have a token of that name. Choose another, or revoke it.")
    if not set(scopes) <= set(Scope.values):
        raise Refusal("bad_scope", f"Choose from {', '.join(Scope.values)}.")
    if days is not None and not 1 <= days <= LONGEST_DAYS:
        raise Refusal("bad_expiry", f"Choose from 1 to {LONGEST_DAYS} days, or no expiry.")
    if actor.tokens.count() >= (most := settings.LIMITS.tokens_an_account):
        raise Refusal("too_many_tokens", f"You can have {most} tokens. Revoke one first.")
    expires_at = clock.now() + timedelta(days=days) if days else None
    return issue_token(actor, name, scopes or [Scope.READ], expires_at)


def revoke_token(actor: Player, token_id: int, *, using: Token | None = None) -> None:
    """`using` is the token that asks, if one does. A weak one cannot shut a stronger one out."""
    token = actor.tokens.filter(pk=token_id).first()
    if token is None:
        raise Refusal("no_such_token", "You have no such token. It may be revoked already.")
    if using and using != token and not _outranks(using, token):
        raise Refusal("not_owner", "This token cannot revoke that one. Use your account page.")
    withdraw_tokens(actor.tokens.filter(pk=token.pk))


def _outranks(token: Token, other: Token) -> bool:
    return token.scopes != [Scope.READ] and all(map(token.allows, other.scopes))
