"""An event as an iCalendar file, in UTC, which every calendar shows in its own zone."""

from datetime import datetime
from urllib.parse import urlsplit

import icalendar
from django.http import HttpResponse

from frontend.links import absolute
from frontend.templatetags.prose import plain_text
from tournaments import clock
from tournaments.events.models import Event
from tournaments.events.running.reminders import LEADS_S, LONG_WAIT_S
from tournaments.events.running.timetable import fixed_time
from tournaments.events.setup import durations
from tournaments.events.setup.stored_terms import terms_of
from tournaments.events.wording import span
from tournaments.formats import plan
from tournaments.formats.facts import Entrant, Stage
from tournaments.formats.registry import FORMATS


def download(event: Event) -> HttpResponse:
    return HttpResponse(
        calendar_of(event).to_ical(),
        content_type="text/calendar; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="nectarcup-{event.pk}.ics"'},
    )


def calendar_of(event: Event) -> icalendar.Calendar:
    calendar = icalendar.Calendar()
    calendar.add("prodid", "-//Nectar Cup//Events//EN")
    calendar.add("version", "2.0")
    for number, (name, starts_at, length_ms) in enumerate(_sittings(event), start=1):
        calendar.add_component(_entry(event, number, name, starts_at, length_ms))
    return calendar


def _sittings(event: Event) -> list[tuple[str, datetime, int]]:
    """The whole event or, if its rounds are hours apart, each round of its first stage."""
    terms = terms_of(event)
    first = plan.read_settings(terms.stages[0])
    entrants = max(event.min_entrants, event.entries.filter(is_waiting=False).count())
    if event.is_yet_to_start and event.max_entrants:
        entrants = event.max_entrants  # The first to join must keep every round free.
    starts_at = min(event.starts_at, event.started_at or event.starts_at)
    field = tuple(Entrant(seed, seed) for seed in range(1, entrants + 1))
    rounds = FORMATS[first.format].planned_rounds(Stage(first, field))
    if rounds and (event.round_every_s or 0) >= LONG_WAIT_S:
        capped_ms = (event.round_cap_s or 0) * 1000
        round_ms = capped_ms or first.series * durations.stage_match_ms(terms, first)
        return [
            (f"{event.name}, round {past + 1}", fixed_time(event, starts_at, past), round_ms)
            for past in range(rounds)
        ]
    length_ms = durations.longest_ms(terms, entrants) or durations.expected_ms(terms, entrants)
    return [(event.name, starts_at, length_ms)]


def _entry(
    event: Event, number: int, name: str, starts_at: datetime, length_ms: int
) -> icalendar.Event:
    address = absolute(event.get_absolute_url())
    check_in_s = event.check_in_s if number == 1 else None
    check_in = f"Check in during the {span(check_in_s)} before the start." if check_in_s else ""
    entry = icalendar.Event()
    entry.add("uid", f"{event.pk}-{number}@{urlsplit(address).hostname}")
    entry.add("dtstamp", clock.now())
    entry.add("dtstart", starts_at)
    entry.add("dtend", starts_at + event.real(length_ms))
    entry.add("summary", name)
    about = plain_text(event.description)
    entry.add("description", "\n\n".join(filter(None, [about, check_in, address])))
    entry.add("url", address)
    entry.add("status", "CANCELLED" if event.status == Event.Status.CANCELLED else "CONFIRMED")
    alarm = icalendar.Alarm()
    alarm.add("action", "DISPLAY")
    alarm.add("description", name)
    alarm.add("trigger", -event.real((check_in_s or LEADS_S[-1]) * 1000))
    entry.add_component(alarm)
    return entry
