"""An impatient finger on a slow network."""

import pytest
from playwright.sync_api import expect

from tests.browser.accounts import sign_up

LATENCY_MS, GAP_MS = 600, 300
FINGER_PX = 24
BOX_OF = "(selector) => document.querySelector(selector).getBoundingClientRect().toJSON()"
CREATE = """
from tests.tournaments.events.cup import terms
from tournaments.events.actions.setup import organizing
from tournaments.players.identity import player_of_user
from tournaments.players.models import User
host = player_of_user(User.objects.get_or_create(username="{}")[0])
print(organizing.create_event(host, terms(allows_guests=True)).pk)
"""
OPEN_CHECK_IN = """
from tournaments.events.models import Event
Event.objects.filter(pk="{}").update(check_in_s=24 * 3600)
"""


def tap_twice(page, button):
    """The browser gives up on the first request, and never sees its reply or its cookies."""
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    slow = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    network.send("Network.emulateNetworkConditions", slow | {"latency": LATENCY_MS})
    with page.expect_response(lambda response: "idempotent-replayed" in response.headers):
        button.evaluate(
            f"(button) => {{ button.click(); setTimeout(() => button.click(), {GAP_MS}) }}"
        )
    network.send("Network.emulateNetworkConditions", slow | {"latency": 0})


def test_two_taps_on_join_enter_one_guest(site, new_page):
    page = new_page(width=390)
    page.goto(f"/events/{site.python(CREATE.format('tapped'))}/")
    page.get_by_label("Your nickname").fill("Ana")

    tap_twice(page, page.get_by_role("button", name="Join"))

    expect(page.locator("#next")).to_contain_text("You are in")
    expect(page.locator("#entrants li")).to_have_count(1)


@pytest.mark.parametrize("width", [390, 1366])
def test_withdraw_is_not_where_join_or_check_in_was_and_asks_first(site, new_page, width):
    event_id = site.python(CREATE.format("steady"))
    page = new_page(width=width)
    page.goto(f"/events/{event_id}/")
    tapped = page.evaluate(BOX_OF, "#join")
    page.get_by_role("button", name="Join").click()
    expect(page.locator("#next")).to_contain_text("You are in")
    site.python(OPEN_CHECK_IN.format(event_id))
    page.reload()

    link, check_in = (page.evaluate(BOX_OF, selector) for selector in ("#withdraw", "#check-in"))
    for button in (tapped, check_in):
        assert max(button["top"] - link["bottom"], button["left"] - link["right"]) > FINGER_PX
    page.locator("#withdraw").click()
    expect(page.get_by_role("heading", name="Withdraw?")).to_be_visible()
    page.get_by_role("link", name="Back to the event").click()
    expect(page.locator("#next")).to_contain_text("You are in")


def test_a_page_that_stays_open_takes_a_double_tap_once_and_a_later_tap_again(site, new_page):
    page = new_page()
    page.goto("/accounts/signup/")
    sign_up(page, "hurried")
    page.goto(f"/events/{site.python(CREATE.format('hurried'))}/manage/")
    page.get_by_role("link", name="Control room").click()
    page.locator("#announce summary").click()
    announced = page.get_by_role("button", name="Take down")

    page.locator("#announce [name=text]").fill("Lunch")
    tap_twice(page, page.locator("#announce button"))
    expect(announced).to_have_count(1)

    announced.click()  # Playwright answers No to the question.
    page.once("dialog", lambda question: question.accept())
    expect(announced).to_have_count(1)
    announced.click()
    expect(announced).to_have_count(0)

    page.locator("#announce summary").click()
    page.locator("#announce [name=text]").fill("Lunch")
    page.locator("#announce button").click()
    expect(announced).to_have_count(1)
