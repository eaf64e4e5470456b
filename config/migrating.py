"""Who may migrate, and what to tell an operator whose database is away or not yet migrated."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import ImproperlyConfigured
from django.db import OperationalError, ProgrammingError, connection
from django.db.migrations.executor import MigrationExecutor

from config.launcher.errors import LaunchError


@contextmanager
def sole_migrator() -> Iterator[None]:
    """One process at a time. The others wait, and then find nothing left to do."""
    try:
        connection.ensure_connection()
    except (ImproperlyConfigured, OperationalError) as error:
        raise _unusable(error) from error
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(hashtext('nectarcup migrate'))")
    try:
        yield
    finally:
        connection.close()  # The lock goes with the session, as it does if this process dies.


@contextmanager
def explaining_the_database() -> Iterator[None]:
    """A traceback would exit with 1, by which `verify` means that it has found a difference."""
    try:
        yield
    except OperationalError as error:
        raise _unusable(error) from error
    except ProgrammingError as error:
        executor = MigrationExecutor(connection)
        if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
            raise
        advice = "run 'nectarcup migrate' first"
        raise LaunchError(f"The database is not ready for this release; {advice}.") from error


def _unusable(error: Exception) -> LaunchError:
    reason = str(error).partition("\n")[0]
    return LaunchError(f"Cannot use the PostgreSQL in DATABASE_URL: {reason}")
