import asyncio
import socket
import socketserver
import ssl
import threading
from contextlib import suppress

import psycopg
import pytest
import redis
from django.db import connection
from kombu import Connection
from psycopg_pool import ConnectionPool

from config.connections import (
    QUIET_S,
    SESSION_SQL,
    UNANSWERED_MS,
    broker_options,
    broker_url,
    database_options,
)
from tests.support.certificates import self_signed
from tournaments.core.async_database import AsyncDatabase


def test_a_request_is_served_soon_after_a_long_absence_of_the_database(db):
    """By default, the pool's seventh try would come after a minute."""
    refusals = iter(range(6))

    class SlowToReturn(psycopg.Connection):
        @classmethod
        def connect(cls, *arguments, **options):
            if next(refusals, None) is not None:
                raise psycopg.OperationalError
            return super().connect(*arguments, **options)

    options = {"kwargs": connection.get_connection_params(), **database_options({}, 2)["pool"]}
    with (
        ConnectionPool(open=True, **options | {"connection_class": SlowToReturn}) as pool,
        pool.connection(timeout=50) as served,
    ):
        assert served.execute("SELECT 1").fetchall() == [(1,)]


ASKED = "SELECT name, source FROM pg_settings WHERE name LIKE 'tcp%'"
PROBING = {"tcp_keepalives_idle", "tcp_keepalives_interval", "tcp_keepalives_count"}


def test_the_server_is_asked_to_probe_after_connecting_since_a_pooler_refuses_options(db):
    assert "options" not in connection.get_connection_params()
    with connection.cursor() as cursor:
        cursor.execute(ASKED)
        assert dict(cursor.fetchall()) == dict.fromkeys([*PROBING, "tcp_user_timeout"], "session")


def test_a_pooled_connection_is_set_up_too_and_the_operators_options_stand(db):
    options = database_options({"options": "-c tcp_keepalives_count=7"}, 1)
    pooling = options.pop("pool")
    parameters = connection.get_connection_params() | options | {"autocommit": True}
    with (
        ConnectionPool(kwargs=parameters, open=True, **pooling) as pool,
        pool.connection() as session,
    ):
        asked = dict(session.execute(ASKED).fetchall())
    assert (asked["tcp_keepalives_idle"], asked["tcp_keepalives_count"]) == ("session", "client")


def test_neither_side_waits_long_for_the_receipt_of_what_it_sent(db):
    connection.ensure_connection()
    # Over the tests' Unix socket the server shows 0, whatever it was asked for.
    assert f"('tcp_user_timeout', {UNANSWERED_MS})" in SESSION_SQL
    assert f"('tcp_keepalives_idle', {QUIET_S})" in SESSION_SQL
    assert connection.connection.info.get_parameters()["tcp_user_timeout"] == str(UNANSWERED_MS)


def test_the_sockets_connections_are_set_up_in_the_same_way(transactional_db):
    async def ask():
        async with AsyncDatabase(size=1) as database:
            await database._pool.wait(60)
            return await database.fetch(ASKED), await database.fetch("SHOW lock_timeout")

    asked, lock_timeout = asyncio.run(ask())
    assert ({source for _, source in asked}, lock_timeout) == ({"session"}, [("2s",)])


@pytest.fixture
def redis_with_tls(tmp_path):
    """Gives the port of a server whose certificate is its own, for `localhost`, and that file."""
    context, pem = self_signed(tmp_path)

    class Handshake(socketserver.BaseRequestHandler):
        def handle(self):
            with suppress(OSError), context.wrap_socket(self.request, server_side=True) as secured:
                secured.recv(1)

    with socketserver.TCPServer(("127.0.0.1", 0), Handshake) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server.server_address[1], pem
        server.shutdown()


@pytest.mark.parametrize(
    "pool_of",
    [lambda url: Connection(broker_url(url)).channel().pool, redis.ConnectionPool.from_url],
    ids=["celery", "redis-py"],
)
def test_a_rediss_server_must_prove_who_it_is(redis_with_tls, pool_of, monkeypatch):
    monkeypatch.setattr("redis.Redis.ping", lambda _: True)
    port, authority = redis_with_tls

    def shake_hands(url):
        pool_of(url).make_connection()._connect().close()

    with pytest.raises(ssl.SSLCertVerificationError, match=r"self.signed"):
        shake_hands(f"rediss://localhost:{port}/0")
    with pytest.raises(ssl.SSLCertVerificationError, match="mismatch"):
        shake_hands(f"rediss://127.0.0.1:{port}/0?ssl_ca_certs={authority}")
    shake_hands(f"rediss://localhost:{port}/0?ssl_ca_certs={authority}")


def test_celery_is_given_a_socket_in_its_own_spelling():
    assert (
        broker_url("unix:///run/redis.sock?db=3") == "redis+socket:///run/redis.sock?virtual_host=3"
    )


@pytest.mark.skipif(not hasattr(socket, "TCP_USER_TIMEOUT"), reason="Only Linux has the option.")
def test_nor_does_celery(monkeypatch):
    monkeypatch.setattr("redis.Redis.ping", lambda _: True)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"redis://127.0.0.1:{silent.getsockname()[1]}"
        channel = Connection(url, transport_options=broker_options()).channel()
        with channel.pool.make_connection()._connect() as made:
            assert made.getsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT) == UNANSWERED_MS
