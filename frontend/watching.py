"""Which subjects of `/ws/notices/?watch=` a visitor may hear of."""

from typing import Any

from channels.db import database_sync_to_async

from frontend.pages.events.access import HELD_CODES
from tournaments.events.models import Event
from tournaments.events.organizations.roles import may_referee, may_see
from tournaments.players.models import Player
from tournaments.players.socket_identity import socket_session


async def may_watch(scope: dict[str, Any], player_id: int | None, subject: str) -> bool:
    """`event:ID` is for those who may see the event, and any other `KIND:ID` for its staff."""
    kind, _, key = subject.partition(":")
    if kind == "match" or not key.isalnum():
        return True
    check = database_sync_to_async(_may_watch_event, thread_sensitive=False)
    return bool(await check(scope, player_id, kind, key))


def _may_watch_event(scope: dict[str, Any], player_id: int | None, kind: str, key: str) -> bool:
    event = Event.objects.filter(pk=key).first()
    if event is None or (kind == "event" and may_see(None, event)):
        return True
    player = Player.objects.filter(pk=player_id).first() if player_id else None
    if kind != "event":
        return may_referee(player, event)
    session = socket_session(scope)
    return may_see(player, event, session.get(HELD_CODES, ()) if session else ())
