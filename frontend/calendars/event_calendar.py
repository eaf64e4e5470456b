"""An event as an iCalendar file. A file that is fetched again updates the entries of the last."""

from urllib.parse import urlsplit

import icalendar
from django.db.models import Q
from django.http import HttpResponse

from frontend.calendars.sittings import Sitting, sittings_of
from frontend.links import absolute
from frontend.templatetags.prose import plain_text
from tournaments.core import clock
from tournaments.events.actions.setup.stored_terms import terms_of, usual_terms
from tournaments.events.driver.reminders import LEADS_S
from tournaments.events.models import Event, Recurrence
from tournaments.events.settings.terms import Terms
from tournaments.events.wording import span
from tournaments.organizations.models import AuditEntry

_CHANGES = r"^(event|recurrence|rounds?)-"
"""The actions in the log that can change what a calendar shows."""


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
    terms, series = terms_of(event), event.recurrence
    sittings = sittings_of(event, terms)
    entries = [
        _entry(event, terms, sitting, f"{event.pk}-{number}")
        for number, sitting in enumerate(sittings, start=1)
    ]
    if series and (event.usual_starts_at or event.starts_at) >= series.first_at:
        entries[:1] = _repeating(event, series)
    sequence = _sequence(event)
    for entry in entries:
        entry.add("sequence", sequence)
        calendar.add_component(entry)
    year = event.starts_at.date().replace(month=1, day=1)
    calendar.add_missing_timezones(year, year.replace(year=year.year + 10))
    return calendar


def _repeating(event: Event, series: Recurrence) -> list[icalendar.Event]:
    """The rule from this date on, and then each date that has been made and differs from it."""
    # A date that is more private than this one must not be given away by it.
    as_open = Event.Visibility.values[: Event.Visibility.values.index(event.visibility) + 1]
    later = series.events.filter(occurrence__gt=event.occurrence, visibility__in=as_open)
    dates = [event, *later.order_by("occurrence")]
    usual, uid = usual_terms(dates[-1]), f"series-{series.pk}"
    slots = [series.local_start(one.usual_starts_at or one.starts_at) for one in dates]
    sitting = sittings_of(dates[-1], usual)[0]._replace(starts_at=slots[0])
    rule = _entry(event, usual, sitting, uid, is_off=False)
    until = {"until": dates[-1].usual_starts_at or dates[-1].starts_at} if series.stopped_at else {}
    rule.add("rrule", series.calendar_rule() | until)
    entries = [rule]
    for date, slot in zip(dates, slots, strict=True):
        terms = terms_of(date)
        own = sittings_of(date, terms)[0]
        is_usual = own == sitting._replace(starts_at=date.usual_starts_at or date.starts_at)
        if not is_usual or _is_off(date) or date.description != usual.description:
            entries.append(_entry(date, terms, own, uid))
            entries[-1].add("recurrence-id", slot)
    return entries


def _sequence(event: Event) -> int:
    """It only grows: the log keeps every line, and too few players cancel a date without one."""
    dates = Event.objects.filter(Q(pk=event.pk) | Q(recurrence=event.recurrence_id or 0))
    changes = AuditEntry.objects.filter(event__in=dates, action__regex=_CHANGES)
    return changes.count() + dates.exclude(started_at=None).count() + sum(map(_is_off, dates))


def _is_off(event: Event) -> bool:
    return event.status == Event.Status.CANCELLED


def _entry(
    event: Event, terms: Terms, sitting: Sitting, uid: str, *, is_off: bool | None = None
) -> icalendar.Event:
    address = absolute(event.get_absolute_url())
    check_in_s = terms.check_in_s if sitting.is_first else None
    check_in = f"Check in during the {span(check_in_s)} before the start." if check_in_s else ""
    entry = icalendar.Event()
    entry.add("uid", f"{uid}@{urlsplit(address).hostname}")
    entry.add("dtstamp", clock.now())
    entry.add("dtstart", sitting.starts_at)
    entry.add("dtend", sitting.starts_at + event.real(sitting.length_ms))
    entry.add("summary", sitting.name)
    about = plain_text(terms.description)
    entry.add("description", "\n\n".join(filter(None, [about, check_in, address])))
    entry.add("url", address)
    is_off = _is_off(event) if is_off is None else is_off
    entry.add("status", "CANCELLED" if is_off else "CONFIRMED")
    alarm = icalendar.Alarm()
    alarm.add("action", "DISPLAY")
    alarm.add("description", sitting.name)
    alarm.add("trigger", -event.real((check_in_s or LEADS_S[-1]) * 1000))
    entry.add_component(alarm)
    return entry
