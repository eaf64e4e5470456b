"""Counts a web process's sockets, and reports what the process has measured."""

import asyncio
import re
import secrets
from collections import Counter
from typing import Any

from config.monitoring.logs import log_about
from tournaments.core import measures
from tournaments.core.background import Service
from tournaments.matches.models import ID_PATTERN

SOCKET_KINDS = ("match", "notices")

_SOCKET_PATH = re.compile(rf"/ws/(?:matches/(?P<match_id>{ID_PATTERN})|notices)/")


class Monitored:
    """Wraps the ASGI application."""

    def __init__(self, application: Any) -> None:
        self._application = application
        self._name = secrets.token_hex(8)
        self._sockets = Counter(dict.fromkeys(SOCKET_KINDS, 0))

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        if scope["type"] == "lifespan":
            async with Service() as reporter:
                reporter.repeat(self._report, every_s=measures.REPORT_EVERY_S)
                await self._application(scope, receive, send)
        elif scope["type"] == "websocket" and (path := _SOCKET_PATH.fullmatch(scope["path"])):
            kind = "match" if path["match_id"] else "notices"
            log_about(path.groupdict() if path["match_id"] else {})
            self._sockets[kind] += 1
            try:
                await self._application(scope, receive, send)
            finally:
                self._sockets[kind] -= 1
        else:
            await self._application(scope, receive, send)

    async def _report(self) -> None:
        await asyncio.to_thread(measures.report_sockets, self._name, dict(self._sockets))
        await asyncio.to_thread(measures.report_durations)
