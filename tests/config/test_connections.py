import socket

import psycopg
import pytest
from django.db import connection
from kombu import Connection
from psycopg_pool import ConnectionPool

from config.connections import QUIET_S, UNANSWERED_MS, broker_options, database_options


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
        ConnectionPool(connection_class=SlowToReturn, open=True, **options) as pool,
        pool.connection(timeout=50) as served,
    ):
        assert served.execute("SELECT 1").fetchall() == [(1,)]


def test_the_server_is_asked_to_probe_and_the_operators_options_stand(db):
    given = {"options": "-c tcp_keepalives_count=7"}
    parameters = connection.get_connection_params() | database_options(given, 0)
    with psycopg.connect(**parameters) as session:
        asked = dict(session.execute("SELECT name, reset_val FROM pg_settings").fetchall())
    assert (asked["tcp_keepalives_idle"], asked["tcp_keepalives_count"]) == (str(QUIET_S), "7")


def test_neither_side_waits_long_for_the_receipt_of_what_it_sent(db):
    with psycopg.connect(**connection.get_connection_params()) as session:
        asked = dict(session.execute("SELECT name, reset_val FROM pg_settings").fetchall())
        own = session.info.get_parameters()
    assert asked["tcp_user_timeout"] == own["tcp_user_timeout"] == str(UNANSWERED_MS)


@pytest.mark.skipif(not hasattr(socket, "TCP_USER_TIMEOUT"), reason="Only Linux has the option.")
def test_nor_does_celery(monkeypatch):
    monkeypatch.setattr("redis.Redis.ping", lambda _: True)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"redis://127.0.0.1:{silent.getsockname()[1]}"
        channel = Connection(url, transport_options=broker_options()).channel()
        with channel.pool.make_connection()._connect() as made:
            assert made.getsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT) == UNANSWERED_MS
