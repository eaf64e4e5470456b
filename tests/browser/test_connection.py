import json

import pytest
from playwright.sync_api import expect

from benchmarks.faults.router import running_router
from tests.browser.playing import click_a_move, play_until
from tests.browser.tables import await_status, open_table, resign, take_a_seat
from tests.support.site import HOST


class FlakyNetwork:
    """Stands between a page and its match's socket."""

    def __init__(self, page):
        self.is_down = False
        self.swallows_next_ack = False
        self.acts = []
        self.acks = []
        page.route_web_socket("**/ws/matches/**", self._connect)

    def _connect(self, browser):
        if self.is_down:
            browser.close()
            return
        server = browser.connect_to_server()

        def upward(text):
            if json.loads(text)["type"] == "act":
                self.acts.append(json.loads(text))
            server.send(text)

        def downward(text):
            if json.loads(text)["type"] == "ack":
                self.acks.append(json.loads(text))
                if self.swallows_next_ack:
                    self.swallows_next_ack, self.is_down = False, True
                    browser.close()
            if not self.is_down:
                browser.send(text)

        browser.on_message(upward)
        server.on_message(downward)


def practise(page):
    """A match that waits for its player, however busy the machine is."""
    page.goto("/games/hummingbirds/")
    page.get_by_role("button", name="Practise for a minute").click()
    expect(page.locator("#stage[data-my-turn]")).to_be_visible()


def test_a_move_whose_answer_was_lost_is_resent_and_played_once(new_page):
    page = new_page(width=390, reduced_motion="reduce")
    network = FlakyNetwork(page)
    practise(page)
    network.swallows_next_ack = True
    assert click_a_move(page)
    expect(page.get_by_text("Connection lost. Reconnecting…")).to_be_visible()

    network.is_down = False
    expect(page.get_by_text("Connection lost. Reconnecting…")).to_be_hidden()
    expect(page.locator("#stage[data-my-turn]")).to_be_visible()
    play_until([page], lambda: len(network.acks) >= 2)
    assert network.acts[0] == network.acts[1]
    assert network.acks[0] == network.acks[1]


def test_two_tabs_on_one_seat_stay_in_step_and_a_reload_returns_to_it(new_page):
    first = new_page()
    practise(first)
    second = first.context.new_page()
    second.goto(first.url)
    for mover, other in ((first, second), (second, first)):
        expect(mover.locator("#stage[data-my-turn]")).to_be_visible()
        seq = int(mover.locator("#stage").get_attribute("data-seq"))
        mover.get_by_role("button", name="Pass", exact=True).click()
        for page in (mover, other):
            expect(page.locator("#stage")).to_have_attribute("data-seq", str(seq + 2))
    first.reload()
    expect(first.locator("#stage[data-my-turn]")).to_have_attribute("data-seq", str(seq + 2))
    expect(first.locator("#log")).to_contain_text("The match has started.")


def test_others_see_who_is_offline_and_away_and_a_tap_is_back(new_page):
    ana, ben = new_page(), new_page(width=390, reduced_motion="reduce")
    link = open_table(ana, "hummingbirds", choose=["Standard"])
    take_a_seat(ben, link)
    await_status(ana, "playing")
    ben.goto("/watch/")
    row = ana.locator(".player", has_text="Ben")
    expect(row).to_contain_text("offline")
    expect(row).to_contain_text("away")

    ben.get_by_role("link", name="Back to the table").click()
    expect(ben.get_by_text("an easy bot is keeping your seat")).to_be_visible()
    ben.locator("#prompt").click()
    expect(ana.locator("#log")).to_contain_text("Ben is back.")
    expect(ben.get_by_text("Are you still there?")).to_be_hidden()
    resign(ana)


@pytest.mark.parametrize("is_gone", [False, True])
def test_a_page_that_stays_open_through_a_restore_loads_again(is_gone, new_page):
    """What the socket says afterwards is all that the page can know of a restore."""
    page, lines = new_page(), []

    def connect(browser):
        lines.append(browser)
        if len(lines) != 2:
            browser.connect_to_server()
        elif is_gone:
            browser.close(code=4404)
        else:
            browser.send(json.dumps({"type": "state", "seq": 1, "status": "waiting"}))

    page.route_web_socket("**/ws/matches/**", connect)
    practise(page)
    with page.expect_event("load"):
        lines[0].close(code=1013)
    expect(page.locator("#stage[data-my-turn]")).to_be_visible()


def test_friends_behind_a_router_that_fails_find_their_match_as_they_left_it(new_page, site):
    with running_router([site.port]) as router:
        hall = {
            "base_url": f"http://{HOST}:{router.ports[0]}",
            "allowed_errors": ["net::|htmx|WebSocket"],
        }
        ana, ben, watcher = new_page(**hall), new_page(**hall), new_page(width=360)
        link = open_table(ana)
        take_a_seat(ben, link)
        watcher.goto(link.removeprefix(hall["base_url"]))
        await_status(watcher, "playing")
        with router.cut():
            expect(watcher.get_by_text("Everyone at this table lost their")).to_be_visible()
        expect(ana.locator("#log")).to_contain_text("Play resumes.")
        await_status(watcher, "playing")
        for page in (ana, ben):
            page.close()


def test_a_page_gives_up_on_a_line_for_notices_that_has_gone_dead(new_page):
    """Between rounds that line is all that calls a player to their table."""
    page, lines = new_page(), []
    page.clock.install()
    page.route_web_socket("**/ws/notices/**", lambda browser: lines.append(browser))
    page.goto("/watch/")
    for _ in range(10):
        page.clock.run_for(2000)
        page.wait_for_timeout(100)
    assert len(lines) == 2
