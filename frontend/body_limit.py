"""Refuses a request that is too large. Django would first write all of it to disk."""

import json
from collections.abc import Awaitable, Callable
from typing import Any

from csp.utils import build_policy
from django.conf import settings
from django.template.defaultfilters import filesizeformat
from django.template.loader import render_to_string
from django.urls import is_valid_path

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[Message, Receive, Send], Awaitable[None]]

IMPORT_ROUTES = ("event-import", "event-import-confirm", "event-import-preview")


def with_body_limit(application: Any) -> Application:
    async def limited(scope: Message, receive: Receive, send: Send) -> None:
        path, received = scope["path"], 0

        async def refuse_if_over(size: int) -> bool:
            # Only a large request is worth routing twice.
            is_over = size > settings.LIMITS.body_bytes and size > _most_bytes(path)
            if is_over:
                await _refuse(path, send)
            return is_over

        async def receive_counting() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            # Django gives up without a word when its client seems to have gone.
            return {"type": "http.disconnect"} if await refuse_if_over(received) else message

        declared = int(dict(scope["headers"]).get(b"content-length", 0))
        if not await refuse_if_over(declared):
            await application(scope, receive_counting, send)

    return limited


def _most_bytes(path: str) -> int:
    route = is_valid_path(path)
    is_import = route and route.url_name in IMPORT_ROUTES
    return max(settings.LIMITS.body_bytes, settings.LIMITS.import_bytes if is_import else 0)


async def _refuse(path: str, send: Send) -> None:
    """The server discards the rest. Hanging up would keep a browser from showing the answer."""
    advice = f"Send at most {filesizeformat(_most_bytes(path))} at once."
    if path.startswith("/api/"):
        kind, text = "application/json", json.dumps({"code": "too_large", "message": advice})
    else:
        kind, text = "text/html; charset=utf-8", render_to_string("413.html", {"advice": advice})
    body = text.encode()
    headers = {
        "content-type": kind,
        "content-length": str(len(body)),
        "content-security-policy": build_policy(),
        "x-content-type-options": "nosniff",
    }
    encoded = [(name.encode(), value.encode()) for name, value in headers.items()]
    await send({"type": "http.response.start", "status": 413, "headers": encoded})
    await send({"type": "http.response.body", "body": body})
