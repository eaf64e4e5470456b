"""Runs one web process: pages, the API and sockets. Settings come from the environment."""

import argparse
import logging
import os
import socket

from config.commands import whole_number
from config.launcher.errors import LaunchError
from config.launcher.network import listen
from config.process import allow_many_files, begin_log, load_settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--host", metavar="H", help="the name or address to listen on (default: 127.0.0.1)"
    )
    parser.add_argument(
        "--port", type=whole_number(1, 65535), default=8000, metavar="N", help="(default: 8000)"
    )
    parser.add_argument(
        "--fd",
        type=whole_number(0, 2**20),
        metavar="N",
        help="serve a listening socket that was inherited, in place of --host and --port",
    )


def run(arguments: argparse.Namespace) -> None:
    import uvicorn
    from django.conf import settings

    os.environ.setdefault("NECTARCUP_DATABASE_POOL", "10")
    load_settings()
    allow_many_files()
    listening = _socket(arguments)
    begin_log("web process")
    logging.getLogger("django.request").addFilter(_is_news)
    options = uvicorn.Config(
        "config.asgi:application",
        loop="uvloop",
        http="config.http_protocol:BoundedHead",
        lifespan="on",
        ws="config.socket_protocol:BoundedProtocol",
        ws_per_message_deflate=False,
        ws_max_size=settings.LIMITS.socket_message_bytes,
        proxy_headers=bool(settings.TRUSTED_PROXIES),
        forwarded_allow_ips=settings.TRUSTED_PROXIES,
        log_config=None,
        access_log=False,
        server_header=False,
        timeout_graceful_shutdown=3,
    )
    uvicorn.Server(options).run(sockets=[listening])


def _socket(arguments: argparse.Namespace) -> socket.socket:
    if arguments.fd is None:
        return listen(arguments.host, arguments.port, lan=False).socket
    try:
        return socket.socket(fileno=arguments.fd)
    except OSError as error:
        raise LaunchError(f"Descriptor {arguments.fd} is not a socket; check --fd.") from error


def _is_news(record: logging.LogRecord) -> bool:
    """A failed health check is normal while the site starts, and its sender has been told."""
    request = getattr(record, "request", None)
    return bool(record.exc_info) or not getattr(request, "path", "").startswith("/healthz")
