"""The two themes, and panels, as they are written for browsers as old as Safari 16."""

import pytest
from playwright.sync_api import expect

from tests.browser.accounts import sign_up

PAPER = {"light": "rgb(251, 246, 234)", "dark": "rgb(25, 21, 16)"}


@pytest.mark.parametrize(("system", "other"), [("light", "dark"), ("dark", "light")])
def test_the_theme_follows_the_system_until_it_is_switched(new_page, system, other):
    page = new_page(theme=system)
    page.goto("/")
    expect(page.locator("body")).to_have_css("background-color", PAPER[system])
    page.get_by_role("button", name="Switch between light and dark").click()
    expect(page.locator("body")).to_have_css("background-color", PAPER[other])
    expect(page.locator("html")).to_have_css("color-scheme", other)


def test_a_panel_opens_and_closes_by_a_tap_outside_it(new_page, assert_accessible):
    page = new_page(width=390)
    page.goto("/accounts/signup/")
    sign_up(page, "sharer")
    page.goto(f"/players/{page.locator('body').get_attribute('data-player')}/")
    page.get_by_role("button", name="Share").click()
    panel = page.get_by_role("dialog", name="Share this page")
    expect(panel.get_by_label("Link to this page")).to_have_value(page.url)
    assert_accessible(page)
    page.mouse.click(2, 2)
    expect(panel).to_be_hidden()
