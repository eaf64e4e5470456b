"""A ranked match from the queue to the rating, with real workers."""

import re

from playwright.sync_api import expect

from tests.browser.accounts import sign_up
from tests.browser.playing import play_until
from tests.browser.tables import await_status

# A table runs at the lowest of its tickets' rates, so no limit is shorter than many minutes.
SLOW_THE_CLOCK = """
    from tournaments.ranked.models import Ticket
    assert Ticket.objects.filter(player__name="rosa").update(clock_rate=0.05)
"""
DOCK_POLL = re.compile("/ranked/status/")


def join(page, name):
    page.goto("/")
    page.get_by_role("link", name="Find a ranked match").click()
    page.locator("#queues").get_by_role("link", name="Sign up").click()
    sign_up(page, name)
    page.get_by_role("button", name="Join Bee-Careful, 2 players").click()


def test_two_people_queue_and_the_one_who_resigns_cools_down(site, new_page, assert_accessible):
    rosa, sam = new_page(width=390, theme="dark", reduced_motion="reduce"), new_page()
    join(rosa, "rosa")
    expect(rosa.locator("#queue-dock")).to_contain_text("In the ranked queue")
    assert_accessible(rosa)
    site.python(SLOW_THE_CLOCK)
    rosa.goto("/leaderboards/")
    join(sam, "sam")

    expect(rosa.locator("#ready-check")).to_contain_text("Match found")
    assert_accessible(rosa)
    # A tap must get through while the dock's own request is unanswered.
    with rosa.expect_request(DOCK_POLL):
        rosa.route(DOCK_POLL, lambda _: None)
    rosa.get_by_role("button", name="ready").click()
    expect(rosa.locator("#ready-check")).to_contain_text("You are ready")
    rosa.unroute(DOCK_POLL)
    sam.get_by_role("button", name="ready").click()
    for page in (rosa, sam):
        page.wait_for_url("**/matches/*/")
    await_status(rosa, "playing")

    expect(rosa.locator("#log")).to_contain_text("rolled")
    before = rosa.locator("#log").inner_text()
    play_until([rosa, sam], lambda: rosa.locator("#log").inner_text() != before)
    rosa.locator("#resign").click()
    rosa.get_by_role("dialog").get_by_role("button", name="Resign").click()

    expect(sam.locator(".places .mine .rating-change")).to_contain_text(re.compile(r"\+[1-9]"))
    expect(rosa.locator("#cooldown")).to_contain_text("You left a ranked match")
    sam.get_by_role("button", name="Queue again").click()
    expect(sam.locator("#queue-bee-careful-2")).to_contain_text("sam")
