import re

import pytest
from playwright.sync_api import expect

from games.registry import all_games
from tests.browser.playing import play_until
from tests.browser.tables import await_status, fits_the_screen, open_table, resign, take_a_seat

GAMES = pytest.mark.parametrize("game", all_games(), ids=lambda game: game.key)
MARKUP = '<img src=x onerror="alert(1)">'


def test_a_newcomer_on_a_phone_is_playing_after_one_tap_and_can_find_the_way_back(new_page):
    page = new_page(width=390)
    page.goto("/")
    assert not page.evaluate("isSecureContext")
    page.get_by_role("button", name="Play a bot at BeeSmart").click()
    await_status(page, "playing")
    assert fits_the_screen(page)
    table = page.url
    page.get_by_role("link", name="Nectar Cup").click()
    page.get_by_role("link", name="Back to the table").click()
    expect(page.locator(".player", has_text="you")).to_be_visible()
    assert page.url == table


def test_friends_meet_by_a_private_link_react_and_play_again(new_page, site, assert_accessible):
    ana, ben = new_page(), new_page(width=390, theme="dark", reduced_motion="reduce")
    link = open_table(ana, name=MARKUP)
    expect(ana.get_by_label("Invitation link")).to_have_value(link)
    expect(ana.get_by_alt_text(f"QR code for {link}")).to_be_visible()
    ana.get_by_role("button", name="Copy").click()
    expect(ana.get_by_role("button", name="Copied")).to_be_visible()
    assert_accessible(ana)
    ben.goto("/")
    expect(ben.get_by_text(MARKUP)).to_have_count(0)

    take_a_seat(ben, link)
    await_status(ana, "playing")
    expect(ben.locator("#players")).to_contain_text(MARKUP)
    ana.get_by_role("button", name="React").click()
    ana.get_by_role("button", name="Good luck!").click()
    expect(ben.locator("#log")).to_contain_text(f"{MARKUP[:17]}…: “Good luck!”")

    ana.get_by_role("button", name="React").click()
    ana.get_by_label("Mute reactions").check()
    ana.keyboard.press("Escape")
    ben.get_by_role("button", name="React").click()
    ben.get_by_role("button", name="Hello!").click()
    expect(ben.locator("#log")).to_contain_text("Hello!")
    resign(ben)
    expect(ana.get_by_role("heading", name="You win!")).to_be_visible()
    expect(ana.locator("#log")).not_to_contain_text("Hello!")

    ben.get_by_role("button", name="Rematch").click()
    expect(ana.get_by_text("Ben wants a rematch.")).to_be_visible()
    assert_accessible(ana)
    ana.get_by_role("button", name="Rematch").click()
    await_status(ben, "playing")
    await_status(ana, "playing")
    assert ana.url == ben.url != link


def test_an_open_table_appears_in_the_lobby_and_its_host_fills_it_with_bots(new_page):
    host, visitor = new_page(), new_page(width=390, reduced_motion="reduce")
    visitor.goto("/")
    seats = ("A person", "A person", "Bot: hard")
    open_table(host, name="Ottilie", seats=seats, choose=["Anyone in the lobby", "Two teams"])
    visitor.get_by_role("listitem").filter(has_text="Ottilie").get_by_text("Join").click()
    take_a_seat(visitor, visitor.url)
    visitor.locator("#resign").click()
    visitor.get_by_role("dialog").get_by_role("button", name="Leave").click()
    visitor.wait_for_url(re.compile(r":\d+/$"))

    host.get_by_label("Level of the bots").select_option("medium")
    host.get_by_role("button", name="Fill with bots").click()
    expect(host.locator(".player", has_text="medium bot")).to_have_count(2)
    visitor.get_by_role("listitem").filter(has_text="Ottilie").get_by_text("Watch").click()
    expect(visitor.locator("#log")).to_contain_text("rolled")
    expect(visitor.locator("[data-move]")).to_have_count(0)
    resign(host)


def test_settings_that_do_not_fit_are_explained_and_kept(new_page):
    page = new_page(width=390)
    page.goto("/games/bee-careful/new/")
    page.get_by_label("Your name").fill("Ana")
    page.get_by_label("Two teams").check()
    page.get_by_role("button", name="Open the table").click()
    expect(page.locator(".errorlist")).to_contain_text("four")
    expect(page.get_by_label("Your name")).to_have_value("Ana")


@GAMES
def test_the_rules_lead_to_a_guided_practice_without_a_clock(game, new_page, assert_accessible):
    page = new_page(width=390, reduced_motion="reduce")
    page.goto(f"/games/{game.key}/")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert_accessible(page)
    page.get_by_role("button", name="Practise for a minute").click()
    expect(page.locator("#coach-step")).to_contain_text("1 of ")
    assert fits_the_screen(page)
    # Each game's own tests follow its lessons to their end.
    play_until([page], page.locator("#coach-step", has_not_text="1 of ").is_visible)
    expect(page.locator("#log")).not_to_contain_text("ran out of time")


def test_the_lessons_stop_when_the_practice_ends_before_they_do(new_page):
    page = new_page()
    page.goto("/games/hummingbirds/")
    page.get_by_role("button", name="Practise for a minute").click()
    expect(page.locator("#coach")).to_be_visible()
    resign(page)
    expect(page.locator("#coach")).to_be_hidden()


def test_the_theme_and_the_sound_switch_are_remembered(new_page):
    page = new_page(theme="light")
    open_table(page)
    page.get_by_role("button", name="Switch between light and dark").click()
    page.get_by_role("button", name="Sound").click()
    page.reload()
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    expect(page.get_by_role("button", name="Sound")).to_have_attribute("aria-pressed", "false")


@pytest.mark.parametrize(("width", "theme"), [(390, "dark"), (1366, "light")])
def test_the_plain_pages_are_accessible_and_fit(width, theme, new_page, assert_accessible):
    page = new_page(width, theme, allowed_errors=["404"])
    for path in ("/", "/watch/", "/games/hummingbirds/new/", "/games/chess/"):
        page.goto(path)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), path
        assert_accessible(page)


def test_a_second_visit_to_a_table_fetches_no_file_again(new_page):
    page = new_page()
    link = open_table(page)
    await_status(page, "waiting")
    page.goto(link)
    await_status(page, "waiting")
    own_files = page.evaluate(
        """() => performance.getEntriesByType("resource")
            .filter((file) => /\\/(js|css|boards)\\//.test(file.name))
            .map((file) => file.transferSize)"""
    )
    assert len(own_files) > 20
    assert not any(own_files)


def test_whoever_leaves_a_larger_table_is_shown_a_way_on(new_page):
    page = new_page(width=390, reduced_motion="reduce")
    open_table(page, seats=("Bot: easy", "Bot: easy"))
    await_status(page, "playing")
    resign(page)
    expect(page.get_by_role("button", name="Play a bot")).to_be_visible()
    page.get_by_role("button", name="Keep watching").click()
    expect(page.get_by_text("You are out of this match")).to_be_hidden()
