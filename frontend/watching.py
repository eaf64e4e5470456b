"""Which matches, and which subjects of `/ws/notices/?watch=`, a socket may follow."""

from typing import Any

from channels.db import database_sync_to_async

from frontend.held_codes import HELD_CODES
from tournaments import visibility
from tournaments.core.precompiled import precompiled_first
from tournaments.events.models import Event
from tournaments.events.rights import may_referee, may_see
from tournaments.players.models import Player
from tournaments.players.sessions import SessionStore
from tournaments.players.socket_identity import session_key

_event = precompiled_first(lambda event_id: Event.objects.filter(pk=event_id))


async def may_watch(scope: dict[str, Any], player_id: int | None, subject: str) -> bool:
    """`event:ID` is for those who may see the event, and any other `KIND:ID` for its staff."""
    kind, _, key = subject.partition(":")
    if kind == "match" or not key.isalnum():
        return True
    check = database_sync_to_async(_may_watch_event, thread_sensitive=False)
    return bool(await check(scope, player_id, kind, key))


def _may_watch_event(scope: dict[str, Any], player_id: int | None, kind: str, key: str) -> bool:
    event = _event(key)
    if event is None or (kind == "event" and may_see(None, event)):
        return True
    player = Player.objects.filter(pk=player_id).first() if player_id else None
    if kind != "event":
        return may_referee(player, event)
    return visibility.may_see_publication(player, event, _held_codes(scope))


async def may_spectate(scope: dict[str, Any], player_id: int | None, match_id: str) -> bool:
    check = database_sync_to_async(_may_spectate, thread_sensitive=False)
    return bool(await check(scope, player_id, match_id))


def _may_spectate(scope: dict[str, Any], player_id: int | None, match_id: str) -> bool:
    event = visibility.closed_event_of(match_id)
    if event is None:
        return True
    player = Player.objects.filter(pk=player_id).first() if player_id else None
    return visibility.may_see_match(player, match_id, event, _held_codes(scope))


def _held_codes(scope: dict[str, Any]) -> list[str]:
    return list(SessionStore(session_key(scope)).get(HELD_CODES, ()))
