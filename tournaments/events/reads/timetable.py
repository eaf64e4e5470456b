"""When rounds start: after a break, or at fixed times."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from tournaments.core import clock
from tournaments.events.models import Event, Stage
from tournaments.events.reads.record import Record

_DAY = timedelta(days=1)


def fixed_time(event: Event, first_at: datetime, rounds_before: int) -> datetime:
    """Rounds that are whole days apart keep their hour in the organizer's zone."""
    every = event.real((event.round_every_s or 0) * 1000)
    zone = UTC if every % _DAY else ZoneInfo(event.time_zone)
    return (first_at.astimezone(zone) + every * rounds_before).astimezone(UTC)


def next_fixed_time(event: Event, stage: Stage, played_rounds: int) -> datetime | None:
    """That of the round after those drawn so far in `stage`, unless it has passed."""
    if not (event.round_every_s and stage.starts_at and stage.format.has_rounds):
        return None
    # A worker starts an event a moment late, which must not shift every round.
    first_at = min(stage.starts_at, event.starts_at) if stage.number == 1 else stage.starts_at
    fixed_at = fixed_time(event, first_at, played_rounds)
    return fixed_at if fixed_at > clock.now() else None


def next_round_at(record: Record, stage: Stage) -> datetime:
    """Asked as a round of `stage` ends. One that has overrun the next's time gets the break."""
    fixed_at = next_fixed_time(record.event, stage, record.played_rounds(stage))
    return fixed_at or clock.now() + record.event.real(record.event.break_s * 1000)
