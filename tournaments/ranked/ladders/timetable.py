"""When a challenge next needs a worker."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from tournaments.core import clock
from tournaments.ranked.models import Challenge, Ladder

DAY = timedelta(days=1)
ANSWER_REMINDERS = (timedelta(hours=12),)
START_REMINDERS = (DAY, timedelta(minutes=15))


def next_step_at(challenge: Challenge) -> datetime:
    """The start, the deadline for an answer or the deadline for agreeing, whichever applies."""
    return challenge.starts_at or challenge.answer_by or challenge.play_by


def reminders_left(challenge: Challenge) -> list[datetime]:
    leads = START_REMINDERS if challenge.starts_at else ANSWER_REMINDERS
    moments = (next_step_at(challenge) - lead for lead in leads)
    return [moment for moment in moments if moment > challenge.reminded_at]


def await_answer(challenge: Challenge) -> None:
    """Only a full period of silence forfeits, so a last-minute offer wins nothing."""
    answer_by = clock.now() + challenge.ladder.answer_days * DAY
    challenge.answer_by = answer_by if answer_by <= challenge.play_by else None
    challenge.reminded_at = clock.now()


def fix_start(challenge: Challenge, starts_at: datetime) -> None:
    clear_offer(challenge)
    challenge.status, challenge.starts_at = Challenge.Status.SCHEDULED, starts_at
    challenge.reminded_at = clock.now()


def clear_offer(challenge: Challenge) -> None:
    challenge.offered_by = challenge.ready_until = challenge.answer_by = None
    challenge.offered_times = []


def default_start(ladder: Ladder, after: datetime) -> datetime:
    """The ladder's default time, on the first day that gives a day's warning."""
    zone, earliest = ZoneInfo(ladder.time_zone), after + DAY
    day = earliest.astimezone(zone).date()
    starts = (datetime.combine(day + later * DAY, ladder.default_time, zone) for later in range(3))
    return next(start for start in starts if start >= earliest).astimezone(UTC)


def store(challenge: Challenge) -> None:
    """Once the table is open, it is a result that makes the challenge due."""
    challenge.attempts, challenge.due_at = 0, None
    if challenge.awaits_match:
        challenge.due_at = min([next_step_at(challenge), *reminders_left(challenge)])
    challenge.save()
