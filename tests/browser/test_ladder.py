import re

from playwright.sync_api import expect

from tests.browser.accounts import sign_up
from tests.browser.playing import play_until
from tests.browser.tables import await_status, resign

ORGANIZATION = """
from tournaments.organizations.founding import create_organization
from tournaments.players.models import Player
create_organization(Player.objects.get(name="queen"), "Ladder club")
"""
IN_LISBON = re.compile(r"\d:\d\d\s[AP]M (GMT|WES?T|UTC)")
# At the site's own rate, a busy machine could time a player out before the first click.
SLOW_MATCHES = """
from tournaments.ranked.models import Ladder
Ladder.objects.filter(name="Meadow ladder").update(clock_rate=0.5)
"""


def test_a_challenger_takes_the_place_of_a_defender_who_resigns(new_page, site, assert_accessible):
    queen = new_page(timezone_id="Europe/Lisbon")
    drone = new_page(width=390, theme="dark", reduced_motion="reduce")
    for page, name in ((queen, "queen"), (drone, "drone")):
        page.goto("/accounts/signup/")
        sign_up(page, name)
        page.wait_for_url(lambda url: "signup" not in url)
    site.python(ORGANIZATION)

    queen.goto("/organizations/ladder-club/")
    queen.get_by_role("link", name="Create a ladder").click()
    queen.get_by_role("link", name="Bee-Careful").click()
    expect(queen.get_by_label("Time zone")).to_have_value("Europe/Lisbon")
    queen.get_by_label("Name").fill("Meadow ladder")
    queen.get_by_label("Relaxed").check()
    queen.get_by_role("button", name="Create the ladder").click()
    queen.get_by_role("button", name="Join the ladder").click()
    expect(queen.get_by_text("You are number 1.")).to_be_visible()
    site.python(SLOW_MATCHES)
    ladder = queen.url

    drone.goto(ladder)
    drone.get_by_role("button", name="Join the ladder").click()
    expect(drone.locator(".rung-name")).to_contain_text(["queen", "drone"])
    assert_accessible(drone)
    drone.get_by_role("link", name="Challenge queen").click()
    drone.get_by_label("I can play now").check()
    drone.get_by_role("button", name="Send the challenge").click()
    # The notice was written for the ladder's zone, and is read in the browser's.
    expect(queen.locator(".toast", has_text="challenges you")).to_contain_text(IN_LISBON)
    queen.get_by_role("link", name="Answer").click()
    queen.get_by_role("button", name="Play now").click()
    for page in (queen, drone):
        await_status(page, "playing")

    play_until([queen, drone], lambda: "left home" in drone.locator("#log").inner_text())
    resign(queen)
    expect(drone.get_by_role("heading", name="You win!")).to_be_visible()
    drone.get_by_role("link", name="Back to the ladder").click()
    expect(drone.locator(".rung-name")).to_contain_text(["drone", "queen"])
    assert drone.url == ladder
