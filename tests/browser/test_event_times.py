"""A waitlist, check-in and the countdown, as someone in Los Angeles meets them over plain HTTP."""

import re
from datetime import UTC, datetime

from playwright.sync_api import expect

YEAR = datetime.now(UTC).year + 1
CREATE = f"""
    from datetime import UTC, datetime
    from games.registry import get_game
    from tournaments.events.actions.entrants import entering
    from tournaments.events.actions.setup import organizing
    from tournaments.events.models import Event
    from tournaments.events.settings.terms import Terms
    from tournaments.players.identity import player_of_user
    from tournaments.players.models import User

    host = player_of_user(User.objects.create_user("november-host"))
    starts_at = datetime({YEAR}, 11, 21, 3, tzinfo=UTC)
    terms = Terms(
        "November night", get_game("beesmart"), [{{"format": "swiss", "rounds": 1}}], starts_at,
        max_entrants=2, check_in_s=600,
    )
    event = organizing.create_event(host, terms)
    organizing.add_bots(host, event.pk, "easy", 1)
    entering.join_event(host, event.pk)
    # The last 30 seconds then take five minutes, so a busy machine does not miss them.
    Event.objects.filter(pk=event.pk).update(clock_rate=0.1)
    print(event.pk)
"""
MOVE_START = """
    from dataclasses import replace
    from datetime import timedelta
    from tournaments.core import clock
    from tournaments.events.actions.entrants import entering
    from tournaments.events.actions.setup import organizing
    from tournaments.events.models import Event
    from tournaments.events.actions.setup.stored_terms import terms_of

    event = Event.objects.get(name="November night")
    terms = replace(terms_of(event), starts_at=clock.now() + timedelta(seconds={seconds}))
    if {host_leaves}:
        entering.withdraw_from_event(event.created_by, event.pk)
    organizing.edit_event(event.created_by, event.pk, terms)
"""


def test_from_the_waitlist_through_check_in_to_the_countdown(site, new_page, assert_accessible):
    event_id = site.python(CREATE).strip()
    page = new_page(width=390, timezone_id="America/Los_Angeles", locale="en-US")
    page.clock.set_fixed_time(datetime(YEAR, 10, 15, tzinfo=UTC))
    page.goto(f"/events/{event_id}/")
    # Seen in October, on summer time, it has the hour that the clocks will show in November.
    expect(page.locator(".event-title time")).to_contain_text("Nov 20, 7:00 PM")

    page.get_by_label("Your nickname").fill("Lucia")
    page.get_by_role("button", name="Join the waitlist").click()
    banner = page.locator("#next")
    expect(banner).to_contain_text("You are 1st on the waitlist")
    expect(page.get_by_role("button", name="Notify me")).to_be_hidden()

    site.python(MOVE_START.format(seconds=5900, host_leaves=False))
    page.get_by_role("button", name="Check in").click()
    expect(page.locator("#waitlist")).to_contain_text("checked in")
    assert_accessible(page)

    site.python(MOVE_START.format(seconds=300, host_leaves=True))
    expect(banner).to_contain_text("You are in. You have checked in.")
    expect(page.locator("#round-call")).to_have_text(re.compile(r"\d:\d\d"))
    expect(page).to_have_title("● November night is about to start.")
    expect(page.locator(".toast:visible")).to_have_count(0)  # The banner has said it all.
    # The shared site is left with no match to play.
    page.get_by_role("link", name="Withdraw").click()
    page.get_by_role("button", name="Withdraw").click()
    expect(page.locator("#entrants li")).to_have_count(1)
