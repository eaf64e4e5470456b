"""How the automatic backups are doing.

Only the backup process can see their folder, so it says what it finds there through Redis, again
and again. A row in the database would be wrong after a restore, or once a file had been deleted.
"""

from contextlib import suppress
from datetime import datetime, timedelta
from typing import Self

import msgspec
from redis import RedisError

from tournaments.core import clock
from tournaments.core.redis_client import redis_client

KEY = "backup-status"
OVERDUE_AFTER = timedelta(hours=26)
"""A day, an hour for a change of the clocks, and an hour to make it."""


class BackupStatus(msgspec.Struct, frozen=True):
    folder: str
    last_at: datetime | None
    failure: str
    """Why the backup that is due could not be made, or nothing."""

    @property
    def is_overdue(self) -> bool:
        return self.last_at is not None and clock.now() - self.last_at > OVERDUE_AFTER

    def publish(self) -> None:
        with suppress(RedisError):
            redis_client().set(KEY, msgspec.json.encode(self))

    @classmethod
    def read(cls) -> Self | None:
        """None if no backup process has reported. Raises `RedisError`."""
        said = redis_client().get(KEY)
        return msgspec.json.decode(said, type=cls) if isinstance(said, bytes) else None
