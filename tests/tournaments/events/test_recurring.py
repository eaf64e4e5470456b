from dataclasses import replace
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.db import IntegrityError

from tests.tournaments.events.cup import HOUR_MS, KNOCKOUT, Cup
from tournaments.core import clock
from tournaments.core.due import lease
from tournaments.events.actions.entrants import departures
from tournaments.events.actions.setup import organizing
from tournaments.events.actions.setup.recurring import create_next
from tournaments.events.actions.setup.stored_terms import terms_of
from tournaments.events.models import Event, Recurrence

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time")]

NEW_YORK = ZoneInfo("America/New_York")


@pytest.fixture(autouse=True)
def _on_a_whole_second(time):
    time.jump(-clock.now_ms() % 1000)


def recurring_from(time, wall, rule="weekly"):
    starts_at = datetime.fromisoformat(wall).replace(tzinfo=NEW_YORK).astimezone(UTC)
    time.jump(clock.to_ms(starts_at) - HOUR_MS - clock.now_ms())
    return Cup(bots=2, repeats=rule, time_zone=NEW_YORK.key)


def sweep(time):
    """The event that is then to come, if any."""
    time.run(1000)
    for key in lease(Recurrence.objects.all()) * 2:
        create_next(key)
    to_come = list(Event.objects.filter(status="scheduled"))
    assert len(to_come) <= 1
    return to_come[0] if to_come else None


def hold(time, cup):
    """Lets the event start, and moves the cup on to the next."""
    time.run(clock.to_ms(cup.event.starts_at) - clock.now_ms())
    assert cup.advance().event.is_running
    cup.id = sweep(time).pk
    return f"{cup.event.starts_at.astimezone(NEW_YORK):%m-%d %H:%M %Z}"


@pytest.mark.parametrize(
    ("first", "rule", "following"),
    [
        ("2031-03-02T02:30", "weekly", ["03-09 03:30 EDT", "03-16 02:30 EDT"]),
        ("2031-10-26T01:30", "weekly", ["11-02 01:30 EDT", "11-09 01:30 EST"]),
        ("2031-01-31T19:00", "monthly-by-date", ["02-28 19:00 EST", "03-31 19:00 EDT"]),
        ("2031-01-14T23:00", "monthly-by-weekday", ["02-11 23:00 EST", "03-11 23:00 EDT"]),
        ("2031-01-31T19:00", "monthly-by-weekday", ["02-28 19:00 EST", "03-28 19:00 EDT"]),
    ],
)
def test_it_runs_once_each_time_at_the_local_hour(time, first, rule, following):
    cup = recurring_from(time, first, rule)
    assert [hold(time, cup) for _ in following] == following


def test_an_edit_carries_on_and_leaves_the_hour_alone_unless_it_moves_the_start(time):
    cup = recurring_from(time, "2031-03-02T02:30")
    hold(time, cup)
    cup.edit(name="Owls")
    assert (hold(time, cup), cup.event.name) == ("03-16 02:30 EDT", "Owls")
    cup.edit(starts_at=cup.event.starts_at + timedelta(days=1, hours=5))
    assert hold(time, cup) == "03-24 07:30 EDT"


def test_a_cancelled_one_is_followed_by_a_copy_with_its_bots_but_not_its_people(time):
    cup = Cup(KNOCKOUT, people=1, bots=2, repeats="weekly", max_entrants=8, check_in_s=600)
    organizing.cancel_event(cup.organizer, cup.id)
    following, before = sweep(time), terms_of(cup.event)
    assert terms_of(following) == replace(before, starts_at=before.starts_at + timedelta(weeks=1))
    assert following.entries.count() == 2
    with pytest.raises(IntegrityError, match="one_occurrence"):
        Event.objects.update(occurrence=1)


def test_weeks_in_which_the_site_was_off_are_skipped(time):
    cup = Cup(repeats="weekly")
    time.jump(20 * 24 * HOUR_MS)
    cup.advance()
    assert sweep(time).starts_at == cup.event.starts_at + timedelta(weeks=3)


@pytest.mark.parametrize(
    "stop",
    [
        lambda cup: organizing.stop_recurrence(cup.organizer, cup.id),
        lambda cup: cup.edit(repeats=""),
        lambda cup: departures.leave_events(cup.organizer),
    ],
    ids=["button", "edit", "organizer gone"],
)
def test_it_can_be_stopped(time, stop):
    cup = Cup(bots=2, repeats="weekly")
    stop(cup)
    time.run(HOUR_MS)
    assert cup.advance().event.is_running
    assert (sweep(time), cup.event.recurs) == (None, False)
