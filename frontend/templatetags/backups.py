from contextlib import suppress

from django import template
from redis import RedisError

from frontend.backup_status import BackupStatus

register = template.Library()


@register.simple_tag
def backup_status() -> BackupStatus | None:
    with suppress(RedisError):
        return BackupStatus.read()
    return None
