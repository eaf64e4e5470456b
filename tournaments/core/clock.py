"""The time on PostgreSQL's clock, which every process shares whatever its own machine says."""

import time
from datetime import UTC, datetime, timedelta
from typing import Any

from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from django.dispatch import receiver

READ_SQL = "SELECT extract(epoch FROM clock_timestamp())::float8"
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_READING_LASTS_S = 60


class SharedClock:
    """This machine's clock, corrected by a measured offset."""

    def __init__(self) -> None:
        self._offset_s = 0.0
        self._round_trip_s = float("inf")
        self._read_at_s = float("-inf")

    def now_ms(self) -> int:
        return int((time.time() + self._offset_s) * 1000)

    @property
    def is_stale(self) -> bool:
        return time.monotonic() - self._read_at_s > _READING_LASTS_S

    def correct(self, asked_s: float, database_s: float, answered_s: float) -> None:
        """Takes a reading of `READ_SQL` made between two readings of `time.time()`.

        A reading is off by up to half its round trip, so a slow one replaces a quick one only
        when that is old, or when no round trip could explain their difference.
        """
        round_trip_s = answered_s - asked_s
        offset_s = database_s - (asked_s + answered_s) / 2
        stepped = abs(offset_s - self._offset_s) > (round_trip_s + self._round_trip_s) / 2
        if round_trip_s <= self._round_trip_s or stepped or self.is_stale:
            self._offset_s, self._round_trip_s = offset_s, round_trip_s
            self._read_at_s = time.monotonic()


shared = SharedClock()


def now_ms() -> int:
    """Milliseconds since 1970."""
    return shared.now_ms()


def now() -> datetime:
    return to_datetime(now_ms())


def to_datetime(epoch_ms: int) -> datetime:
    return _EPOCH + timedelta(milliseconds=epoch_ms)


def to_ms(moment: datetime) -> int:
    return (moment - _EPOCH) // timedelta(milliseconds=1)


@receiver(connection_created)
def _measure_offset(connection: BaseDatabaseWrapper, **_: Any) -> None:
    if shared.is_stale:
        for _attempt in range(3):
            asked_s = time.time()
            (database_s,) = connection.connection.execute(READ_SQL).fetchone()
            shared.correct(asked_s, database_s, time.time())
