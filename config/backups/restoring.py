"""Builds the schema that a backup was made with, loads it, and migrates on to today's.

PostgreSQL can take back a change of schema too, so all of it is one transaction.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.core.management.commands import migrate
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from psycopg.sql import SQL, Identifier

from config.backups import catalog
from config.backups.manifest import DumpedTable
from config.backups.reading import Backup
from config.launcher.locks import wait_until
from games.refusal import Refusal
from games.registry import get_game
from tournaments.events.models import Event
from tournaments.matches.models import LogEntry, Match
from tournaments.matches.referee.entries import EntryKind

LINGERING_S = 2
"""A process that has just been stopped may still have its connection."""

_OTHER_CLIENTS = """
SELECT FROM pg_stat_activity
WHERE datname = current_database() AND usename = current_user
    AND backend_type = 'client backend' AND pid <> pg_backend_pid()
"""


def require_stopped() -> None:
    """Web processes and workers remember matches, and would play on from moves that are gone."""
    with catalog.explaining_errors("Nothing was restored"):
        if not wait_until(lambda: not catalog.fetch(_OTHER_CLIENTS), LINGERING_S, every_s=0.2):
            advice = "stop its web processes, workers and other database clients, then restore"
            raise Refusal("site_in_use", f"The site is in use; {advice}.")


def restore_site(backup: Backup, *, overwrite: bool = False) -> list[str]:
    """Gives the tables that it left out because no migration makes them."""
    if not set(backup.manifest.migrations) <= MigrationLoader(None).graph.nodes.keys():
        raise backup.too_new()
    with catalog.explaining_errors("Nothing was restored"), transaction.atomic():
        catalog.prepare_transaction()
        _clear(overwrite=overwrite)
        _migrate_to(backup.manifest.migrations)
        left_out = _load(backup)
        if not _knows_every_match():  # First, since a migration may ask a match's rules.
            raise backup.too_new()
        ContentType.objects.clear_cache()
        call_command(_MigrateInTransaction(), interactive=False, verbosity=0)
        catalog.run("ANALYZE {}", catalog.listed(catalog.tables()))
    return left_out


def _clear(*, overwrite: bool) -> None:
    tables = catalog.tables()
    if not tables:
        return
    catalog.run("LOCK TABLE {}", catalog.listed(tables))
    if not overwrite and catalog.has_people():
        advice = "add --overwrite to replace all that it holds with the backup"
        raise Refusal("site_not_empty", f"This site already has players; {advice}.")
    functions = catalog.functions()
    catalog.run("DROP TABLE {} CASCADE", catalog.listed(tables))
    for signature in functions:
        catalog.run("DROP FUNCTION IF EXISTS {} CASCADE", SQL(signature))


def _migrate_to(recorded: Sequence[tuple[str, str]]) -> None:
    executor = MigrationExecutor(connection, _check_constraints)
    everything = executor.migration_plan(executor.loader.graph.leaf_nodes())
    plan = [(one, back) for one, back in everything if (one.app_label, one.name) in recorded]
    executor.migrate(recorded, plan)


def _check_constraints(*_: object) -> None:
    """No commit does it between migrations, and a table with checks pending cannot be altered."""
    connection.check_constraints()


class _MigrateInTransaction(migrate.Command):
    def migration_progress_callback(self, *args: Any, **kwargs: Any) -> None:
        _check_constraints()


def _load(backup: Backup) -> list[str]:
    stored = {table.name: table for table in backup.manifest.tables}
    tables = [name for name in catalog.tables() if name != catalog.MIGRATIONS]
    if not stored.keys() >= set(tables):
        raise backup.damaged()
    with _unguarded(tables):
        catalog.run("TRUNCATE {}", catalog.listed(tables))  # A migration may have added rows.
        for name in tables:
            _load_table(backup, stored[name])
    return sorted(stored.keys() - set(tables))


@contextmanager
def _unguarded(tables: Sequence[str]) -> Iterator[None]:
    """Triggers would refuse a closed season's rows. Foreign keys are checked once, at the end."""
    keys = {table: catalog.foreign_keys_of(table) for table in tables}
    for table in tables:
        catalog.run("ALTER TABLE {} DISABLE TRIGGER USER", Identifier(table))
        for name in keys[table]:
            catalog.run("ALTER TABLE {} DROP CONSTRAINT {}", Identifier(table), Identifier(name))
    yield
    for table in tables:
        catalog.run("ALTER TABLE {} ENABLE TRIGGER USER", Identifier(table))
        for name, definition in keys[table].items():
            parts = (Identifier(table), Identifier(name), SQL(definition))
            catalog.run("ALTER TABLE {} ADD CONSTRAINT {} {}", *parts)


def _load_table(backup: Backup, table: DumpedTable) -> None:
    statement = catalog.copy_statement(table.name, table.columns, "FROM STDIN")
    with catalog.driver().cursor() as cursor, cursor.copy(statement) as copy:
        for chunk in backup.chunks_of(table.name):
            copy.write(chunk)
    sequences = catalog.columns_of(table.name)
    for column, last in table.sequences.items():
        catalog.fetch("SELECT setval(%s, %s)", sequences.get(column), last)


def _knows_every_match() -> bool:
    """A newer release can have new rules or kinds of log entry without a new migration.

    It runs on the backup's own schema, so it reads only columns that every release has.
    """
    try:
        for rows in (Match.objects, Event.objects):
            for game, version in rows.values_list("game", "rules_version").order_by().distinct():
                get_game(game, version)
    except (LookupError, Refusal):
        return False
    return not LogEntry.objects.exclude(kind__in=list(EntryKind)).exists()
