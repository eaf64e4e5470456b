"""Who may migrate, and what to tell an operator whose database is away or not yet migrated."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import ImproperlyConfigured
from django.db import OperationalError, ProgrammingError, connection
from django.db.migrations.executor import MigrationExecutor

from config.launcher.errors import LaunchError

_LOCK = "hashtext('nectarcup migrate')"


class MigratorBusy(Exception):
    pass


@contextmanager
def sole_migrator(*, wait: bool = True) -> Iterator[None]:
    """One process at a time migrates, restores or backs up.

    The others wait, and then find nothing left to do. Without `wait`, they get `MigratorBusy`.
    """
    try:
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT pg_{'' if wait else 'try_'}advisory_lock({_LOCK})")
            (is_ours,) = cursor.fetchone()
    except (ImproperlyConfigured, OperationalError) as error:
        connection.close()
        raise _unusable(error) from error
    try:
        if not (wait or is_ours):
            raise MigratorBusy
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
