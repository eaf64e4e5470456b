"""`python -m config.launcher.prepare` migrates, then prints the first administrator's link.

One process does both, because loading Django is most of the cost of each. What the operator can
put right ends it with a sentence, and the launcher passes that on.
"""

import sys

import django
import redis
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import OperationalError, connection


def _first_line(error: Exception) -> str:
    return str(error).partition("\n")[0]


def _check_services() -> None:
    try:
        connection.ensure_connection()
    except (ImproperlyConfigured, OperationalError) as error:
        sys.exit(f"Cannot use the PostgreSQL in DATABASE_URL: {_first_line(error)}")
    try:
        redis.Redis.from_url(settings.REDIS_URL, socket_timeout=10).ping()
    except (redis.RedisError, ValueError) as error:
        sys.exit(f"Cannot use the Redis in REDIS_URL: {_first_line(error)}")


if __name__ == "__main__":
    try:
        django.setup()
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    _check_services()
    call_command("migrate", interactive=False, verbosity=0, skip_checks=False)
    call_command("admin_link")
