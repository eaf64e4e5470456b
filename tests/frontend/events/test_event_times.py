from datetime import timedelta

import icalendar
import pytest
from django.test import Client

from tests.frontend.events.test_event_pages import banner
from tests.support.clients import browser_of
from tests.tournaments.events.cup import IN_TEAMS, MINUTE_MS, Cup, person
from tournaments.events.actions.setup import organizing
from tournaments.events.actions.setup.recurring import create_next
from tournaments.events.models import Entry

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time")]


def test_the_banner_follows_registration_from_opening_to_closing(time):
    cup = Cup(bots=2, max_entrants=2, opens_before_s=1800, closes_before_s=300, check_in_s=600)
    ann = browser_of(person())
    assert "not open yet" in banner(ann, cup.url)
    time.run(30 * MINUTE_MS)
    assert "Join the waitlist" in banner(ann, cup.url)
    ann.post(f"{cup.url}join/")
    assert "You are 1st on the waitlist" in banner(ann, cup.url)
    assert "Check-in is not open" in ann.post(f"{cup.url}check-in/", follow=True).text
    time.run(25 * MINUTE_MS)
    ann.post(f"{cup.url}check-in/")
    assert "You have checked in" in banner(ann, cup.url)
    assert "Registration has closed" in banner(Client(), cup.url)


def test_someone_on_the_waitlist_can_invite_a_partner(client):
    cup = Cup(people=3, max_entrants=2, **IN_TEAMS)
    code = Entry.objects.get(is_waiting=True).invitation
    assert code in browser_of(cup.people[2]).get(cup.url).text
    assert "partner, on the waitlist" in banner(client, f"{cup.url}?invitation={code}")


def test_the_banner_tells_of_the_cap_and_the_next_fixed_time(client, time):
    cup = Cup(bots=2, round_cap_s=600, round_every_s=900).start()
    assert "The next round starts" in banner(client, cup.url)
    assert "time is up in 10 minutes" in banner(client, cup.url)
    time.run(10 * MINUTE_MS)
    assert "this lap of turns is the last" in banner(client, cup.url)


def test_an_arena_says_who_has_paused_and_why_the_other_waits(time):
    cup = Cup({"format": "arena"}, people=2).start()
    ann, bo = map(browser_of, cup.people)
    ann.post(f"{cup.url}pause/")
    assert "You pause after it" in banner(ann, cup.url)
    cup.play_round()
    time.run(5000)
    assert "Nobody else is free" in banner(bo, cup.advance().url)
    assert "Rejoin" in banner(ann, cup.url)
    ann.post(f"{cup.url}return/")
    assert "Your table is ready" in banner(ann, cup.advance().url)


def test_a_recurring_event_leads_to_the_next_and_only_its_organizer_stops_it(client):
    cup = Cup(bots=2, repeats="weekly").start()
    create_next(cup.event.recurrence_id)
    assert "The next is on" in client.get(cup.url).text
    assert browser_of(person()).post(f"{cup.url}stop-repeating/").status_code == 403
    browser_of(cup.organizer).post(f"{cup.url}stop-repeating/")
    assert not cup.event.recurs


def entries_in(client, cup):
    return icalendar.Calendar.from_ical(client.get(f"{cup.url}calendar.ics").content).events


def test_the_calendar_file_keeps_text_as_text_and_follows_a_cancellation(client):
    words = {"name": "Zoë; bees, too", "description": "One\nEND:VEVENT\nBEGIN:VEVENT"}
    cup = Cup(bots=4, round_cap_s=600, break_s=60, **words)
    (entry,) = entries_in(client, cup)
    assert (entry["summary"], entry.start) == (
        words["name"],
        cup.event.starts_at.replace(microsecond=0),
    )
    assert entry["description"].startswith(words["description"])
    assert entry.end - entry.start == timedelta(minutes=11 + 1 + 11)  # Each cap has a last lap.
    organizing.cancel_event(cup.organizer, cup.id)
    (cancelled,) = entries_in(client, cup)
    assert (cancelled["uid"], cancelled["status"]) == (entry["uid"], "CANCELLED")


def test_rounds_that_are_days_apart_are_separate_in_the_calendar(client):
    first, second = entries_in(client, Cup(round_every_s=86_400))
    assert second.start - first.start == timedelta(days=1)
