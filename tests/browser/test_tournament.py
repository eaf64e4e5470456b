"""A whole event as people meet it, with real workers and nobody attending to it."""

from datetime import datetime, timedelta
from functools import partial
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from tests.browser.accounts import sign_up
from tests.browser.playing import play_to_the_end

ZONE = "America/Los_Angeles"
LONG_WAIT_MS = 120_000
"""For a start that had to be put off, and for a round's last match, between the bots."""

# At the shared site's rate a placement has 3 s. On a busy machine both people can miss enough of
# those to have their match abandoned, which leaves it unrated and without a replay.
SLOW_THE_CLOCK = """
from tournaments.events.models import Event
assert Event.objects.filter(name="Friday club night").update(clock_rate=3)
"""


def create_event(organizer):
    organizer.goto("/events/new/")
    organizer.get_by_role("main").get_by_role("link", name="sign up").click()
    sign_up(organizer, "olive")
    organizer.get_by_role("link", name="Choose BeeSmart").click()
    expect(organizer.get_by_label("Time zone")).to_have_value(ZONE)
    organizer.get_by_label("Name", exact=True).fill("Friday club night")
    for fold in ("Format", "Round times", "Game options", "Bots"):
        organizer.locator("summary").get_by_text(fold, exact=True).click()
    organizer.fill("[name=stage1-swiss-rounds]", "2")
    organizer.get_by_label("Wait for latecomers").select_option("15 minutes")
    organizer.get_by_label("Break between rounds").select_option("30 seconds")
    organizer.get_by_label("Relaxed").check()
    organizer.get_by_label("How many", exact=True).fill("2")


def move_start_to_moments_from_now(organizer):
    """A busy machine may need so long to save it that it has passed. Then it tries a later one."""
    organizer.get_by_role("link", name="Edit").click()
    for seconds in (3, 10, 60):
        moment = datetime.now(ZoneInfo(ZONE)) + timedelta(seconds=seconds)
        # The picker offers whole minutes, which is longer than a test should wait.
        organizer.get_by_label("Start", exact=True).evaluate(
            "(input, value) => { input.value = value }", f"{moment:%Y-%m-%dT%H:%M:%S}"
        )
        with organizer.expect_navigation():
            organizer.get_by_role("button", name="Save the changes").click()
        if "/edit/" not in organizer.url:
            return


def test_an_event_runs_from_sign_up_to_ratings(site, new_page, assert_accessible):
    # Three animated boards at once would take most of two cores. The games' own tests have motion.
    new_page = partial(new_page, reduced_motion="reduce")
    organizer = new_page(timezone_id=ZONE)
    create_event(organizer)
    assert_accessible(organizer)
    organizer.get_by_role("button", name="Publish now").click()
    expect(organizer.locator(".entrants li")).to_have_count(2)
    site.python(SLOW_THE_CLOCK)

    players = {"ana": new_page(width=390, theme="dark"), "bruno": new_page()}
    for name, page in players.items():
        page.goto("/")
        page.locator("#events li", has_text="Friday club night").get_by_role("link").click()
        page.locator("#next").get_by_role("link", name="Sign up").click()
        sign_up(page, name)
        page.get_by_role("button", name="Join").click()
        expect(page.locator("#next")).to_contain_text("You are in")
    expect(organizer.locator(".entrants li")).to_have_count(4)
    assert_accessible(organizer)

    move_start_to_moments_from_now(organizer)
    organizer.locator("#tables").get_by_role("link", name="Watch").first.click(timeout=LONG_WAIT_MS)
    pages = list(players.values())
    for number in (1, 2):
        for page in pages:
            title = f"club night · Round {number}"
            expect(page.locator(".stage-title")).to_contain_text(title, timeout=LONG_WAIT_MS)
        play_to_the_end(pages)

    # The spectator's page has followed its match to the end.
    organizer.get_by_role("link", name="Back to the event").click()
    expect(organizer.locator(".podium [data-rank='1']")).to_be_visible(timeout=LONG_WAIT_MS)
    expect(organizer.locator("#standings tbody tr")).to_have_count(4)
    expect(organizer.locator("#tables .result-link")).to_have_text(["Replay", "Replay"])
    for name, page in players.items():
        page.get_by_role("link", name="Back to the event").click()
        expect(page.locator("#next")).to_contain_text("You came")
        expect(page.locator("#standings .mine")).to_contain_text(name)
    assert_accessible(players["ana"])

    organizer.goto("/leaderboards/beesmart/")
    for name in players:
        expect(organizer.locator(".leaderboard")).to_contain_text(name)
    organizer.get_by_role("link", name="ana", exact=True).click()
    expect(organizer.locator(".rating-cards")).to_contain_text("2 matches")
    assert "No differences" in site.manage("verify")
