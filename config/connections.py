"""How a process gets over the loss of PostgreSQL or Redis.

A machine that dies closes no connection. Without probes, Linux would keep a worker waiting for
it, or keep a dead worker's locks, for two hours. It sends no probe while something that was sent
has had no receipt, and would then wait a quarter of an hour, so that has a limit of its own.
"""

import socket
from collections.abc import Mapping
from typing import Any

from psycopg_pool import ConnectionPool

QUIET_S, PROBE_EVERY_S, PROBES = 10, 5, 3
UNANSWERED_MS = (QUIET_S + PROBE_EVERY_S * PROBES) * 1000
CONNECT_S = 10


def database_options(given: Mapping[str, Any], pool_size: int) -> dict[str, Any]:
    """Django's `OPTIONS`. What `DATABASE_URL` has `given` stands."""
    probes = {
        "keepalives_idle": QUIET_S,
        "keepalives_interval": PROBE_EVERY_S,
        "keepalives_count": PROBES,
    }
    for_the_server = [
        *(f"-c tcp_{name}={value}" for name, value in probes.items()),
        f"-c tcp_user_timeout={UNANSWERED_MS}",
        given.get("options", ""),
    ]
    options = {
        **probes,
        "tcp_user_timeout": UNANSWERED_MS,
        "connect_timeout": CONNECT_S,
        **given,
        "options": " ".join(for_the_server),
    }
    if pool_size:
        options["pool"] = {
            "min_size": 1,
            "max_size": pool_size,
            # It would back off for minutes. This way it tries every second, for ever.
            "reconnect_timeout": 1,
            "reconnect_failed": ConnectionPool.check,
        }
    return options


def broker_options() -> dict[str, Any]:
    """redis-py probes by default, but not for Celery."""
    probes = {
        "TCP_KEEPIDLE": QUIET_S,
        "TCP_KEEPINTVL": PROBE_EVERY_S,
        "TCP_KEEPCNT": PROBES,
        "TCP_USER_TIMEOUT": UNANSWERED_MS,
    }
    known = {
        getattr(socket, name): value for name, value in probes.items() if hasattr(socket, name)
    }
    return {
        "socket_connect_timeout": CONNECT_S,
        "socket_keepalive": True,
        "socket_keepalive_options": known,
    }
