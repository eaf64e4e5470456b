"""What the database holds, by its own account: its schema may be older or newer than the models."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import psycopg
from django import db
from psycopg import sql

from games.refusal import Refusal

MIGRATIONS = "django_migrations"

# Django begins the name of each table with its app's, and our migrations name functions likewise.
_IS_OURS = """EXISTS (
    SELECT FROM (SELECT app FROM django_migrations UNION SELECT 'django') AS apps
    WHERE starts_with({name}, app || '_')
)"""
_TABLES = f"""
SELECT tablename FROM pg_tables
WHERE schemaname = current_schema() AND {_IS_OURS.format(name="tablename")} ORDER BY tablename
"""
_FUNCTIONS = f"""
SELECT pg_proc.oid::regprocedure::text
FROM pg_proc JOIN pg_namespace ON pg_namespace.oid = pronamespace
WHERE nspname = current_schema() AND {_IS_OURS.format(name="proname")}
"""
_COLUMNS = """
SELECT attname, pg_get_serial_sequence(attrelid::regclass::text, attname) FROM pg_attribute
WHERE attrelid = quote_ident(%s)::regclass AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
ORDER BY attnum
"""
_FOREIGN_KEYS = """
SELECT conname, pg_get_constraintdef(oid) FROM pg_constraint
WHERE conrelid = quote_ident(%s)::regclass AND contype = 'f'
"""
# Text that means the same to any server, and no limit that a large site or a slow pipe would meet.
_SETTINGS = """
SET LOCAL DateStyle = ISO; SET LOCAL IntervalStyle = postgres; SET LOCAL extra_float_digits = 3;
SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0;
SET LOCAL tcp_user_timeout = 0
"""


def driver() -> psycopg.Connection[Any]:
    """Django's own connection, so that COPY shares a transaction with migrations."""
    db.connection.ensure_connection()
    return db.connection.connection


def run(statement: str, *parts: sql.Composable) -> None:
    driver().execute(sql.SQL(statement).format(*parts))


def fetch(query: str, *parameters: object) -> list[Any]:
    return driver().execute(query, parameters or None).fetchall()


def listed(names: Iterable[str]) -> sql.Composed:
    return sql.SQL(", ").join(map(sql.Identifier, names))


def copy_statement(table: str, columns: Sequence[str], direction: str) -> sql.Composed:
    parts = (sql.Identifier(table), listed(columns), sql.SQL(direction))
    return sql.SQL("COPY {} ({}) {}").format(*parts)


def prepare_transaction() -> None:
    run(_SETTINGS)


def tables() -> list[str]:
    """Those of the site, and none of another program that shares the database."""
    ((is_migrated,),) = fetch("SELECT to_regclass(%s) IS NOT NULL", MIGRATIONS)
    return [name for (name,) in fetch(_TABLES)] if is_migrated else []


def has_people() -> bool:
    people = {"players_player", "players_user"}.intersection(tables())
    return any(fetch(f"SELECT FROM {table} LIMIT 1") for table in people)


def functions() -> list[str]:
    return [signature for (signature,) in fetch(_FUNCTIONS)]


def columns_of(table: str) -> dict[str, str | None]:
    """Each with the sequence that numbers it, if one does."""
    return dict(fetch(_COLUMNS, table))


def foreign_keys_of(table: str) -> dict[str, str]:
    """Each with its definition."""
    return dict(fetch(_FOREIGN_KEYS, table))


@contextmanager
def explaining_errors(outcome: str) -> Iterator[None]:
    try:
        yield
    except (db.Error, psycopg.Error) as error:
        said = str(error).partition("\n")[0].rstrip(".")
        raise Refusal("database_error", f"{outcome}, because of PostgreSQL: {said}.") from error
