"""How a process gets over the loss of PostgreSQL or Redis.

A machine that dies closes no connection. Without probes, Linux would keep a worker waiting for
it, or keep a dead worker's locks, for two hours. It sends no probe while something that was sent
has had no receipt, and would then wait a quarter of an hour, so that has a limit of its own.
"""

import socket
from collections.abc import Mapping
from typing import Any, Self
from urllib.parse import parse_qsl, urlencode

import psycopg
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from django.dispatch import receiver
from psycopg_pool import ConnectionPool

QUIET_S, PROBE_EVERY_S, PROBES = 10, 5, 3
UNANSWERED_MS = (QUIET_S + PROBE_EVERY_S * PROBES) * 1000
CONNECT_S = 10

# Sent after connecting, since a pooler such as PgBouncer refuses the `options` parameter.
# What the operator has put in that parameter stands.
SESSION_SQL = f"""
SELECT set_config(name, wanted::text, false) FROM pg_settings JOIN (VALUES
    ('tcp_keepalives_idle', {QUIET_S}),
    ('tcp_keepalives_interval', {PROBE_EVERY_S}),
    ('tcp_keepalives_count', {PROBES}),
    ('tcp_user_timeout', {UNANSWERED_MS})
) AS ours (name, wanted) USING (name) WHERE source <> 'client'
"""


class PooledConnection(psycopg.Connection[Any]):
    """Django keeps the pool's `configure` for itself, and signals each loan as a new connection."""

    @classmethod
    def connect(cls, *arguments: Any, **options: Any) -> Self:
        made = super().connect(*arguments, **options)
        made.execute(SESSION_SQL)
        return made


@receiver(connection_created)
def _set_up_session(connection: BaseDatabaseWrapper, **_: Any) -> None:
    if not isinstance(connection.connection, PooledConnection):
        with connection.wrap_database_errors:
            connection.connection.execute(SESSION_SQL)


def database_options(given: Mapping[str, Any], pool_size: int) -> dict[str, Any]:
    """Django's `OPTIONS`. What `DATABASE_URL` has `given` stands."""
    options = {
        "keepalives_idle": QUIET_S,
        "keepalives_interval": PROBE_EVERY_S,
        "keepalives_count": PROBES,
        "tcp_user_timeout": UNANSWERED_MS,
        "connect_timeout": CONNECT_S,
        **given,
    }
    if pool_size:
        options["pool"] = {
            "connection_class": PooledConnection,
            "min_size": 1,
            "max_size": pool_size,
            # It would back off for minutes. This way it tries every second, for ever.
            "reconnect_timeout": 1,
            "reconnect_failed": ConnectionPool.check,
        }
    return options


def broker_url(redis_url: str) -> str:
    """`REDIS_URL` as Celery spells it. Unlike redis-py, Celery checks no certificate unasked."""
    address, _, query = redis_url.replace("unix://", "redis+socket://", 1).partition("?")
    options = {"virtual_host" if name == "db" else name: value for name, value in parse_qsl(query)}
    if address.startswith("rediss://"):
        options = {"ssl_cert_reqs": "required", **options}
    return f"{address}?{urlencode(options)}" if options else address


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
