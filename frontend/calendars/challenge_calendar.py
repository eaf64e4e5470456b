"""A challenge's match as an iCalendar file."""

from datetime import datetime, timedelta
from urllib.parse import urlsplit

import icalendar
from django.http import Http404, HttpResponse
from icalendar.enums import STATUS

from frontend.links import absolute
from tournaments.core import clock
from tournaments.ranked.ladders.timetable import START_REMINDERS
from tournaments.ranked.models import Challenge

SLOT = timedelta(minutes=30)


def download(challenge: Challenge) -> HttpResponse:
    if challenge.starts_at is None:
        raise Http404
    return HttpResponse(
        calendar_of(challenge, challenge.starts_at).to_ical(),
        content_type="text/calendar; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="challenge-{challenge.pk}.ics"'},
    )


def calendar_of(challenge: Challenge, starts_at: datetime) -> icalendar.Calendar:
    address = absolute(challenge.get_absolute_url())
    title = f"{challenge.ladder}: {challenge}"
    is_off = challenge.ended_at and challenge.match_id is None
    # A new time is told to the players, so this moves on whenever the start does.
    changed_at = challenge.reminded_at
    entry = icalendar.Event.new(
        uid=f"challenge-{challenge.pk}@{urlsplit(address).hostname}",
        stamp=clock.now(),
        sequence=int((changed_at - challenge.created_at).total_seconds()) + bool(is_off),
        start=starts_at,
        end=starts_at + SLOT,
        summary=title,
        description=f"Have the site open, and you are taken to the table.\n\n{address}",
        url=address,
        status=STATUS.CANCELLED if is_off else STATUS.CONFIRMED,
    )
    alarm = {"action": "DISPLAY", "description": title}
    entry.add_component(icalendar.Alarm(alarm, trigger=icalendar.vDuration(-START_REMINDERS[-1])))
    calendar = icalendar.Calendar(prodid="-//Nectar Cup//Ladders//EN", version="2.0")
    calendar.add_component(entry)
    return calendar
