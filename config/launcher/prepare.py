"""`python -m config.launcher.prepare` backs up, migrates and prints the administrator's link.

One process does it all, because loading Django is most of the cost of each. What the operator can
put right ends it with a sentence, and the launcher passes that on.
"""

import sys

import django
import redis
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command

from config.backups.automatic import back_up_before_migrating
from config.launcher.errors import LaunchError
from config.migrating import sole_migrator
from games.refusal import Refusal


def _check_redis() -> None:
    try:
        redis.Redis.from_url(settings.REDIS_URL, socket_timeout=10).ping()
    except (redis.RedisError, ValueError) as error:
        reason = str(error).partition("\n")[0]
        raise LaunchError(f"Cannot use the Redis in REDIS_URL: {reason}") from error


if __name__ == "__main__":
    try:
        django.setup()
        with sole_migrator():
            _check_redis()
            back_up_before_migrating()
            call_command("migrate", interactive=False, verbosity=0, skip_checks=False)
    except (ImproperlyConfigured, LaunchError, Refusal) as error:
        sys.exit(str(error))
    call_command("admin_link")
