"""Runs each request from start to end on one of a few lasting threads, once it is admitted.

Django's own handler starts a thread for each request, with a new connection to the cache, and
passes the request between that thread and the event loop a dozen times. All our views and
middleware are synchronous, so none of that is needed.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, suppress
from io import BytesIO
from typing import Any

from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.core.signals import request_started
from django.http import HttpResponseBase

from config.low_priority import LowPriorityProcess
from config.monitoring.probes import PROBES
from frontend.costly import TICKET

MOST_THREADS = 256
"""One is started only when all are busy. Admission keeps that to a few, unless they are stuck."""


class ThreadedHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._threads = ThreadPoolExecutor(MOST_THREADS, thread_name_prefix="request")
        self._low_priority = LowPriorityProcess()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """A client that is slow to send or to read holds no place meanwhile."""
        with suppress(RequestAborted), await self.read_body(receive) as body:
            leaving = asyncio.ensure_future(receive())
            steps = [] if scope["path"] in PROBES else scope["state"]["lanes"].steps_for(scope)
            async with AsyncExitStack() as held:
                held.callback(leaving.cancel)
                for step in steps:
                    await held.enter_async_context(step)
                    if leaving.done():
                        return
                # From here it runs to its end, though a second tap makes the browser hang up.
                sent = body.read()
                response = await asyncio.wrap_future(self._threads.submit(self.run, scope, sent))
            if (ticket := scope.pop(TICKET, None)) and ticket.is_postponed:
                response = await self._low_priority.answer(ticket.lock, scope, sent, receive)
            del ticket  # The visitor's next request may come before this one has been sent in full.
            await self.send_response(response, send)

    def run(self, scope: dict[str, Any], body: bytes) -> HttpResponseBase:
        request_started.send(sender=type(self), scope=scope)
        request, refusal = self.create_request(scope, BytesIO(body))
        response: Any = self.get_response(request) if request else refusal
        response.close()  # Gives this thread's connection back, so nothing can be streamed later.
        return response
