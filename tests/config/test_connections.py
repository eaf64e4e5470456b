import psycopg
from django.db import connection
from psycopg_pool import ConnectionPool

from config.connections import QUIET_S, database_options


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
