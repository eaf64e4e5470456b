"""Reminders and the countdown, before an event's start and before each round.

`Event.remind_at` is when the next is owed. It moves on in the transaction that writes the notices,
so each is sent once, and a worker that comes late sends only the latest.
"""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime

from tournaments.core import clock
from tournaments.events import news
from tournaments.events.models import Event
from tournaments.events.news import News
from tournaments.events.reads.lineups import Lineup
from tournaments.messages import Wording

LEADS_S = (24 * 60 * 60, 15 * 60)
COUNTDOWN_S = 30
LONG_WAIT_S = 2 * 60 * 60
"""Between rounds that are closer than this people stay on the site, and need no mail."""
KINDS = ("event-reminder", "event-check-in", "event-countdown")

_CHECK_IN = Wording("event.check-in", "Check in now for {event}, or you will not be seated.")
_STARTING = Wording("event.starting", "{event} is about to start.")
_COMING = Wording("event.coming", "{event} is coming up.")
_ROUND_STARTING = Wording("round.starting", "The next round of {event} is about to start.")
_ROUND_COMING = Wording("round.coming", "The next round of {event} is coming up.")


def expect(event: Event, starts_at: datetime) -> None:
    """Begins a wait. If it is too short for anything else, the countdown is owed at once."""
    event.remind_at = _next_after(event, starts_at, clock.now()) or clock.now()
    event.save(update_fields=["remind_at"])


def remind(event: Event, starts_at: datetime, teams: Iterable[Lineup]) -> datetime:
    """Sends what is owed, and says when to look again."""
    now = clock.now()
    if event.remind_at and event.remind_at <= now:
        event.remind_at = _next_after(event, starts_at, now)
        event.save(update_fields=["remind_at"])
        told = ((team, _reminder(event, starts_at, team)) for team in teams)
        news.tell(event, ((team, reminder) for team, reminder in told if reminder), KINDS)
    return event.remind_at or starts_at


def call_to_check_in(event: Event) -> News:
    return News("event-check-in", _CHECK_IN(event=event.name), event.starts_at, by_mail=True)


def _next_after(event: Event, starts_at: datetime, now: datetime) -> datetime | None:
    leads_s = [COUNTDOWN_S]
    if event.is_scheduled or max(event.break_s, event.round_every_s or 0) >= LONG_WAIT_S:
        leads_s += LEADS_S
    if event.is_scheduled and event.check_in_s:
        leads_s.append(event.check_in_s)
    times = (starts_at - event.real(lead_s * 1000) for lead_s in leads_s)
    return min((moment for moment in times if moment > now), default=None)


def _reminder(event: Event, starts_at: datetime, team: Lineup) -> News | None:
    is_last = event.remind_at is None
    if event.is_checking_in and not team.is_checked_in:
        return replace(call_to_check_in(event), by_mail=not is_last)
    if team.entry.is_waiting:
        return None
    if is_last:
        starting = _STARTING if event.is_scheduled else _ROUND_STARTING
        return News("event-countdown", starting(event=event.name), starts_at)
    coming = _COMING if event.is_scheduled else _ROUND_COMING
    return News("event-reminder", coming(event=event.name), starts_at, by_mail=True)
