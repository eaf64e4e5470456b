"""The WebSocket routes, and the life of the services that they share in one web process."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Any

from channels.routing import URLRouter
from django.urls import path, re_path
from psycopg_pool import PoolTimeout

from frontend.admission import Lanes
from frontend.watching import may_spectate, may_watch
from tournaments.core.async_database import AsyncDatabase
from tournaments.core.broadcasts import Subscriptions
from tournaments.matches.live.consumer import MatchConsumer
from tournaments.matches.live.node import Node
from tournaments.matches.live.seatings import seatings
from tournaments.matches.models import ID_PATTERN
from tournaments.notices.consumer import NoticeConsumer
from tournaments.notices.delivery import Delivery, unseen_notices
from tournaments.notices.pings import Pings
from tournaments.notices.socket_admission import SocketAdmission
from tournaments.notices.socket_counts import SocketCounts
from tournaments.notices.sockets import NoSuchRoute

Message = dict[str, Any]

NO_DATABASE = "The PostgreSQL in DATABASE_URL does not answer. Start it, and then this process."

sockets = URLRouter(
    [
        re_path(
            rf"^ws/matches/(?P<match_id>{ID_PATTERN})/$",
            MatchConsumer.as_asgi(may_spectate=may_spectate),
        ),
        path("ws/notices/", NoticeConsumer.as_asgi(may_watch=may_watch)),
        re_path("", NoSuchRoute.as_asgi()),
    ]
)


async def lifespan(
    scope: Message,
    receive: Callable[[], Awaitable[Message]],
    send: Callable[[Message], Awaitable[None]],
) -> None:
    await receive()
    try:
        async with _services() as services:
            scope["state"].update(services)
            await send({"type": "lifespan.startup.complete"})
            await receive()
    except PoolTimeout:
        await send({"type": "lifespan.startup.failed", "message": NO_DATABASE})
    else:
        await send({"type": "lifespan.shutdown.complete"})


@asynccontextmanager
async def _services() -> AsyncIterator[dict[str, object]]:
    """They reach every request and socket as `scope["state"]`."""
    async with (
        AsyncDatabase(size=6) as database,
        Subscriptions() as subscriptions,
        Pings() as pings,
        SocketCounts(subscriptions) as socket_counts,
        SocketAdmission(database, subscriptions) as socket_admission,
        Delivery(database, subscriptions, [unseen_notices, seatings]) as delivery,
        Node(database, subscriptions, pings) as node,
    ):
        yield {
            "subscriptions": subscriptions,
            "pings": pings,
            "socket_counts": socket_counts,
            "socket_admission": socket_admission,
            "delivery": delivery,
            "node": node,
            "lanes": Lanes(),
        }
