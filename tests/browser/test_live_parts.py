"""The one way in which a page refreshes: what it keeps, and when it asks."""

import json

import pytest
from playwright.sync_api import expect

PART = """<div id="matches" data-live="lobby" hx-ext="morph">{part}
<p id="edition">{edition}</p></div>"""
ROW = """<li data-key="{name}"><form action="/{name}/">
<input name="note" aria-label="Note on {name}"><input type="checkbox" aria-label="Tick {name}">
<input type="hidden" name="edition" value="{edition}"></form>
<details><summary>Menu of {name}</summary>Open</details></li>"""


class Board:
    """A page whose refreshes the test answers, with a clock that the test moves."""

    def __init__(self, page):
        self.page, self.names, self.edition, self.asked = page, ["Ana", "Ben"], 0, []
        self.refusal, self.pager = None, ""
        page.route_web_socket("**/ws/notices/*", self._connect)
        page.clock.install()
        page.goto("/watch/")
        page.route("**/watch/", self._answer)
        self.wait(0)
        self.change()
        expect(page.locator("#edition")).to_have_text("1")
        page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 3)
        self.asked.clear()

    def _connect(self, socket):
        self.socket = socket
        socket.on_message(lambda _: socket.send('{"type": "pong"}'))

    def _answer(self, route):
        self.asked.append(route.request.headers["x-refresh"])
        if self.refusal:
            return route.fulfill(**self.refusal)
        rows = "".join(ROW.format(name=name, edition=self.edition) for name in self.names)
        options = "".join(f"<option>{name}</option>" for name in self.names)
        part = f"{'<p>News</p> ' * self.edition}<ul>{rows}</ul><select>{options}</select>"
        body = PART.format(part=part + self.pager, edition=self.edition)
        return route.fulfill(body=body, content_type="text/html")

    def change(self, watchers=1):
        self.edition += 1
        self.socket.send(json.dumps({"type": "changed", "watchers": watchers}))
        self.wait(0)

    def wait(self, seconds):
        """In short steps, each of which lets the requests and pings that it set off be answered."""
        steps = max(2, int(seconds))
        for _ in range(steps):
            self.page.clock.run_for(int(seconds * 1000 / steps))
            self.page.wait_for_timeout(150)

    def is_current(self):
        self.wait(0.2)
        expect(self.page.locator("#edition")).to_have_text(str(self.edition))
        return True


@pytest.fixture
def board(new_page):
    return Board(new_page(allowed_errors=["status of 50[03]"]))


def test_what_a_reader_has_done_stays_with_its_row(board):
    page = board.page
    page.get_by_label("Tick Ben").check()
    page.locator("select").select_option("Ben")
    page.get_by_label("Note on Ben").fill("late")
    board.names = ["Ben", "Cleo", "Ana"]
    board.change()
    board.wait(2)
    assert board.is_current()
    assert len(board.asked) == 1
    expect(page.locator("main summary")).to_have_text([f"Menu of {name}" for name in board.names])
    expect(page.get_by_label("Note on Ben")).to_be_focused()
    expect(page.get_by_label("Note on Ben")).to_have_value("late")
    expect(page.locator("input:checked")).to_have_attribute("aria-label", "Tick Ben")
    expect(page.locator("select")).to_have_value("Ben")
    expect(page.locator("[name=edition]").first).to_have_value("2")

    page.get_by_text("Menu of Ana").click()
    board.names = ["Ana", "Ben"]
    board.change()
    board.wait(4)
    assert board.is_current()
    expect(page.locator("main summary")).to_have_text(["Menu of Ben", "Menu of Ana"])
    expect(page.locator("details[open]")).to_contain_text("Ana")


def test_a_row_whose_menu_is_open_stays_though_it_has_slipped_to_another_page(board):
    page = board.page
    page.get_by_text("Menu of Ana").click()
    page.get_by_label("Note on Ana").fill("late")
    board.names, board.pager = ["Ben", "Cleo"], '<a rel="next" href="?page=2">Next</a>'
    board.change()
    board.wait(4)
    assert board.is_current()
    expect(page.locator("details[open]")).to_contain_text("Ana")
    expect(page.get_by_label("Note on Ana")).to_have_value("late")

    page.get_by_text("Menu of Ana").click()
    board.change()
    board.wait(4)
    expect(page.locator("main summary")).to_have_text(["Menu of Ben", "Menu of Cleo"])


def test_nothing_moves_under_a_finger(board):
    board.page.get_by_text("Menu of Ana").hover()
    board.page.mouse.down()
    board.change()
    board.wait(4)
    assert (len(board.asked), board.page.locator("#edition").inner_text()) == (1, "1")
    board.page.mouse.up()
    board.wait(1)
    assert board.is_current()


def test_a_page_in_a_crowd_rests_and_a_hidden_one_waits(board):
    board.change(watchers=300)
    board.wait(4)
    assert not board.asked
    board.wait(40)
    assert board.is_current()
    assert len(board.asked) == 1

    show = """(hidden) => {
        Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    board.page.evaluate(show, True)
    board.change()
    board.wait(8)
    assert len(board.asked) == 1
    board.page.evaluate(show, False)
    assert board.is_current()


def test_a_busy_site_is_left_alone_and_a_broken_one_is_pointed_out(board):
    board.refusal = {"status": 503, "headers": {"Retry-After": "10"}}
    board.change()
    board.wait(2)
    board.change()
    board.wait(6)
    assert len(board.asked) == 1
    expect(board.page.get_by_role("alert")).to_have_count(0)

    board.refusal = {"status": 500}
    board.wait(8)
    board.wait(8)
    expect(board.page.get_by_role("alert")).to_contain_text("out of date")
    board.refusal = None
    board.wait(16)
    assert board.is_current()
    expect(board.page.get_by_role("alert")).to_have_count(0)
