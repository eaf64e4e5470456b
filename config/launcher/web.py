"""`python -m config.launcher.web DESCRIPTOR` serves the site on a socket that the launcher holds.

All web processes share that socket, and visitors wait in its queue while one is restarted.
"""

import logging
import socket
import sys

import uvicorn


def _is_news(record: logging.LogRecord) -> bool:
    """A failed health check is normal while the site starts, and its sender has been told."""
    request = getattr(record, "request", None)
    return bool(record.exc_info) or getattr(request, "path", None) != "/healthz"


if __name__ == "__main__":
    logging.getLogger("django.request").addFilter(_is_news)
    settings = uvicorn.Config(
        "config.asgi:application",
        loop="uvloop",
        http="httptools",
        lifespan="on",
        ws="websockets-sansio",
        ws_per_message_deflate=False,
        ws_max_size=16 * 1024,
        log_config=None,
        access_log=False,
        server_header=False,
        timeout_graceful_shutdown=3,
    )
    uvicorn.Server(settings).run(sockets=[socket.socket(fileno=int(sys.argv[1]))])
