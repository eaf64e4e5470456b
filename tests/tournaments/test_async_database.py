import asyncio
from unittest.mock import AsyncMock

import psycopg
import pytest
from django.db import connection
from psycopg_pool import ConnectionPool

from tournaments.core.async_database import AsyncDatabase, for_each

PATIENCE_S = 60


@pytest.fixture
def run(transactional_db):
    with asyncio.Runner() as runner:
        yield runner.run


@pytest.fixture
def database(run):
    """With three connections open."""
    database = run(AsyncDatabase(size=3).__aenter__())
    run(database._pool.resize(min_size=3))
    run(database._pool.wait(PATIENCE_S))
    yield database
    run(database.__aexit__())


def test_a_crowd_of_queries_waits_its_turn_however_long_that_takes(run, database):
    database._pool.timeout = 0.01

    async def ask_together():
        return await asyncio.gather(*(database.fetch("SELECT pg_sleep(0.05)") for _ in range(9)))

    assert len(run(ask_together())) == 9


def test_those_who_ask_together_share_a_statement_and_a_bad_question_fails_alone(
    run, database, monkeypatch
):
    sql = for_each("SELECT generate_series(1, 6 / %(n)s)", n="int")
    monkeypatch.setattr(database, "fetch", fetch := AsyncMock(wraps=database.fetch))

    async def ask(*numbers):
        asked = (database.fetch_batched(sql, n=number) for number in numbers)
        return await asyncio.gather(*asked, return_exceptions=True)

    assert run(ask(6, 7, 3, 6)) == [[(1,)], [], [(1,), (2,)], [(1,)]]
    assert fetch.call_count == 1
    good, bad = run(ask(6, 0))
    assert (good, type(bad)) == ([(1,)], psycopg.errors.DivisionByZero)


def test_one_dead_connection_has_all_the_others_replaced(run, database):
    database._pool.timeout = PATIENCE_S
    with ConnectionPool(kwargs=database._pool.kwargs, min_size=3, open=True) as orm_pool:
        orm_pool.wait(PATIENCE_S)
        database._orm_pool = orm_pool
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity"
                " WHERE datname = current_database() AND pid <> pg_backend_pid()"
            )
        with pytest.raises(psycopg.OperationalError):
            run(database.fetch("SELECT 1"))

        assert run(database.fetch("SELECT 1")) == [(1,)]
        with orm_pool.connection(PATIENCE_S) as fresh:
            assert fresh.execute("SELECT 1").fetchall() == [(1,)]
