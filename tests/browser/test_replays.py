import json
import shlex
import subprocess
import sys

import pytest
from playwright.sync_api import expect


@pytest.fixture(scope="module")
def finished(shared_site):
    """The path of a match that workers have played."""
    return shared_site.python(
        """
        import time
        from games.registry import get_game
        from tournaments.matches.referee.state import Kind
        from tournaments.matches.tables import TablePlan, open_tables
        from tournaments.players.house_bots import house_bots

        players = house_bots("medium", 2)
        plan = TablePlan(get_game("beesmart"), players, {}, Kind.CASUAL, clock_rate=1000)
        (match,) = open_tables([plan])
        while match.is_live:
            time.sleep(0.1)
            match.refresh_from_db()
        print(match.get_absolute_url())
        """
    )


def seq(page):
    return int(page.locator("#stage[data-seq]").get_attribute("data-seq"))


def test_a_replay_steps_scrubs_plays_and_is_shared_at_a_step(finished, new_page, assert_accessible):
    page = new_page(width=390, theme="dark")
    page.goto(finished)
    page.get_by_role("link", name="Replay").click()
    page.wait_for_url("**/replay/**")
    start = seq(page)
    page.get_by_role("button", name="Step forward").click()
    page.keyboard.press("ArrowRight")
    page.get_by_role("button", name="Step back").click()
    assert seq(page) == start + 1
    page.get_by_role("button", name="Play", exact=True).click()
    expect(page.locator("#log")).to_contain_text("matches")

    page.get_by_label("Position in the match").press("End")
    expect(page.locator("#prompt")).to_contain_text("win")
    page.locator(".review td a").nth(1).click()
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    friend = new_page()
    friend.goto(page.get_by_label("Link to this replay").input_value())
    assert seq(friend) == seq(page) > start + 1


def test_the_commands_on_the_dice_page_print_what_it_says(finished, new_page, assert_accessible):
    page = new_page()
    page.goto(f"{finished}replay/")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the log").click()
    log = json.loads(download.value.path().read_text())
    page.get_by_role("link", name="Check the dice").click()
    assert_accessible(page)

    def run(element):
        _, *arguments = shlex.split(page.locator(element).inner_text())
        return subprocess.check_output([sys.executable, *arguments], text=True).strip()

    assert run("#check-seed") == page.locator("#seed-hash").inner_text() == log["seed_hash"]
    assert run("#check-draw") == page.locator("tbody td").nth(1).inner_text()
