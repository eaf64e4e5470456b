"""Lets one process at a time migrate. The others wait, and then find nothing left to do."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import ImproperlyConfigured
from django.db import OperationalError, connection

from config.launcher.errors import LaunchError


@contextmanager
def sole_migrator() -> Iterator[None]:
    try:
        connection.ensure_connection()
    except (ImproperlyConfigured, OperationalError) as error:
        reason = str(error).partition("\n")[0]
        raise LaunchError(f"Cannot use the PostgreSQL in DATABASE_URL: {reason}") from error
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(hashtext('nectarcup migrate'))")
    try:
        yield
    finally:
        connection.close()  # The lock goes with the session, as it does if this process dies.
