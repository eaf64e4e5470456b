"""The WebSocket routes, and the life of the services that they share in one web process."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from channels.routing import URLRouter
from django.urls import path, re_path

from frontend import turns
from frontend.watching import may_watch
from tournaments.async_database import AsyncDatabase
from tournaments.matches.live.consumer import MatchConsumer
from tournaments.matches.live.node import Node
from tournaments.matches.live.seatings import seatings
from tournaments.matches.models import ID_PATTERN
from tournaments.notices.census import Census
from tournaments.notices.consumer import NoticeConsumer
from tournaments.notices.doorkeeper import Doorkeeper
from tournaments.notices.hub import Hub
from tournaments.notices.postbox import Postbox, unseen_notices
from tournaments.notices.sockets import NoSuchRoute

Message = dict[str, Any]

sockets = URLRouter(
    [
        re_path(rf"^ws/matches/(?P<match_id>{ID_PATTERN})/$", MatchConsumer.as_asgi()),
        path("ws/notices/", NoticeConsumer.as_asgi(may_watch=may_watch)),
        re_path("", NoSuchRoute.as_asgi()),
    ]
)


async def lifespan(
    scope: Message,
    receive: Callable[[], Awaitable[Message]],
    send: Callable[[Message], Awaitable[None]],
) -> None:
    """What is put in `scope["state"]` here reaches every request and socket."""
    await receive()
    async with (
        AsyncDatabase(size=6) as database,
        Hub() as hub,
        Census(hub) as census,
        Doorkeeper(database, hub) as doorkeeper,
        Postbox(database, hub, [unseen_notices, seatings]) as postbox,
        Node(database, hub) as node,
    ):
        scope["state"].update(
            hub=hub, census=census, doorkeeper=doorkeeper, postbox=postbox, node=node
        )
        scope["state"]["turns"] = asyncio.Semaphore(turns.AT_ONCE)
        await send({"type": "lifespan.startup.complete"})
        await receive()
    await send({"type": "lifespan.shutdown.complete"})
