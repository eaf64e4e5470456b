"""The process in which a web process has its costly requests answered, one at a time.

It runs the whole request, with all its checks, and needs neither Redis nor a worker. It is started
when it is first needed and ends when it is idle, so a site of small events never pays its memory.
"""

import asyncio
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection, Pipe
from typing import Any

import django
from django.core.exceptions import RequestAborted
from django.http import HttpResponse
from django.urls import reverse

from config.collector import calm_collector
from config.launcher.children import PACKAGES
from config.process import begin_log, give_way, load_settings

NICENESS = 10
IDLE_S = 600
REST_S = 0.1
"""Between two answers to one visitor. Even passing a request on costs the web process something."""
# The web process has counted each request already.
_SETTINGS = {"NECTARCUP_DATABASE_POOL": "0", "NECTARCUP_LIMIT_API_REQUESTS_A_MINUTE": "0"}


class LowPriorityProcess:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="low-priority")
        self._process: subprocess.Popen[bytes] | None = None
        self._idle: asyncio.TimerHandle | None = None

    async def answer(
        self, visitor_lock: asyncio.Lock, scope: dict[str, Any], body: bytes, receive: Any
    ) -> HttpResponse:
        """Visitors take turns, however many requests each has."""
        loop, leaving = asyncio.get_running_loop(), asyncio.ensure_future(receive())
        request = {key: value for key, value in scope.items() if key != "state"}, body
        await visitor_lock.acquire()
        try:
            if leaving.done():
                raise RequestAborted
            if self._idle:
                self._idle.cancel()
            self._idle = loop.call_later(IDLE_S, self._thread.submit, self._stop)
            return await loop.run_in_executor(self._thread, self._ask, request)
        finally:
            loop.call_later(0 if leaving.done() else REST_S, visitor_lock.release)
            leaving.cancel()

    def _ask(self, request: object, *, may_retry: bool = True) -> HttpResponse:
        if self._process is None:
            self._pipe, theirs = Pipe()
            with theirs:
                self._process = subprocess.Popen(
                    [sys.executable, "-m", __name__],
                    stdin=theirs.fileno(),
                    cwd=PACKAGES,
                    env=os.environ | _SETTINGS,
                    start_new_session=True,  # Linux may share the CPU by sessions.
                )
        try:
            self._pipe.send(request)
            content, status, headers, cookies = self._pipe.recv()
        except (EOFError, ConnectionError):  # It has died, perhaps for want of memory.
            self._stop()
            if may_retry:
                return self._ask(request, may_retry=False)
            raise
        response = HttpResponse(content, status=status, headers=headers)
        response.cookies = cookies
        return response

    def _stop(self) -> None:
        if self._process:
            self._pipe.close()
            self._process.wait()
            self._process = None


def _serve(pipe: Connection) -> None:
    """Until the web process closes its end, or dies."""
    load_settings()
    begin_log("low-priority process")
    django.setup(set_prefix=False)
    from config.handler import ThreadedHandler

    handler = ThreadedHandler()
    reverse("api:docs")  # Imports every view.
    calm_collector()
    give_way(NICENESS)  # Only now, or on a busy machine the first answer would take many seconds.
    with suppress(EOFError, ConnectionError):
        while True:
            scope, body = pipe.recv()
            response: Any = handler.run(scope, body)
            pipe.send((response.content, response.status_code, response.headers, response.cookies))


if __name__ == "__main__":
    _serve(Connection(sys.stdin.fileno()))
