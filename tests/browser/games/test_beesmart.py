"""BeeSmart's board: whole matches on the site, then moments that a test stages by the rules."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import frontend
from tests.browser.playing import click_a_move, has_ended
from tests.games.beesmart.table import GAME, TILE, Table

STATIC = Path(frontend.__file__).parent / "static"
ASKED_OR_OVER = "#board [data-move], #stage[data-status=finished]"


def tile(page, name):
    return page.locator(f'[data-tile="{TILE[name]}"]')


def start_practice(page):
    """Practice has no clock on decisions, so a slow machine misses none."""
    page.goto("/games/beesmart/")
    page.get_by_role("button", name="Practise").click()


def decisions(page):
    """The phase each time that the player is asked, until the match is over."""
    while True:
        page.locator(ASKED_OR_OVER).first.wait_for()
        if has_ended(page):
            return
        yield page.locator(".garden").get_attribute("data-phase")


def assert_played_to_the_end(page):
    expect(page.locator("#ended .verdict")).to_be_visible()
    expect(page.get_by_role("img", name=re.compile("1[01] of 10 pots")).first).to_be_attached()
    name = page.locator(".shelf[data-own] .owner").text_content()
    expect(page.locator("#log")).to_contain_text(f"{name} on ")
    expect(page.locator("#log")).to_contain_text(f"{name} swapped ")
    expect(page.locator("#coach-step")).to_have_text("Done")


def test_a_whole_match_by_mouse_on_a_phone(new_page, assert_accessible):
    page = new_page(width=390)
    start_practice(page)
    audited = set()
    for phase in decisions(page):
        if phase not in audited:
            assert_accessible(page)
            audited.add(phase)
        click_a_move(page)
    assert_played_to_the_end(page)
    assert audited == {"placing", "swapping"}
    assert tile(page, "A1").bounding_box()["width"] >= 44
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")


def test_a_whole_match_by_keyboard_alone(new_page, assert_accessible):
    page = new_page(width=1366, theme="dark", reduced_motion="reduce")
    start_practice(page)
    page.locator(ASKED_OR_OVER).first.wait_for()
    assert_accessible(page)
    for _ in range(20):
        if not page.locator(".tile:focus").count():
            page.keyboard.press("Tab")
    for _ in decisions(page):
        expect(page.locator(".tile:focus")).to_have_count(1)
        page.keyboard.press("ArrowRight")
        page.keyboard.press("Enter")
    assert_played_to_the_end(page)


def test_the_rules_page_shows_its_figures(new_page, assert_accessible):
    page = new_page(width=390)
    page.goto("/games/beesmart/")
    drawn = page.locator("figure img").evaluate_all("all => all.map(i => i.naturalWidth > 0)")
    assert drawn == [True] * 3
    assert_accessible(page)


STAGE = """<!doctype html><html lang="en"><title>Board</title>
<link rel="stylesheet" href="/css/tokens.css">
<link rel="stylesheet" href="/css/site.css">
<link rel="stylesheet" href="/css/components.css">
<link rel="stylesheet" href="/boards/beesmart/board.css">
<div class="board" data-game="beesmart" style="container-type: size; height: 100vh"></div>
<script type="module">
  import { createBoard } from "/boards/beesmart/board.js";
  window.sent = [];
  window.board = createBoard(document.querySelector(".board"), {
    send: (action) => new Promise((reply) => { sent.push(action); window.reply = reply; }),
    name: (seat) => `Player ${seat}`,
    sound() {},
  });
</script>"""


class Staged:
    """The board alone, shown a `Table` from seat 2. Nothing answers it unless the test does."""

    def __init__(self, page):
        self.page = page
        self._previous = None
        page.route("**/*.*", lambda r: r.fulfill(path=STATIC / r.request.url.split("/", 3)[3]))
        page.route("/", lambda route: route.fulfill(body=STAGE, content_type="text/html"))
        page.goto("/")

    def show(self, table):
        state = {
            "seq": self._previous["seq"] + 1 if self._previous else 1,
            "status": "playing",
            "turn": GAME.turn(table.state, 2),
            "seat": 2,
            "view": table.view(2),
            "legal": GAME.legal(table.state, 2),
            "happened": table.told(2),
            "ms_left": None,
            "clock_rate": 10,
        }
        self.page.evaluate("([now, before]) => board.render(now, before)", [state, self._previous])
        self._previous = state

    def tap(self, *names):
        for name in names:
            tile(self.page, name).dispatch_event("click")

    def bee_on(self, name):
        return tile(self.page, name).locator(".flier")

    @property
    def sent(self):
        return self.page.evaluate("sent")


@pytest.fixture
def staged(new_page):
    return Staged(new_page(base_url="http://nectar.test", viewport={"width": 374, "height": 430}))


def swapping(seats=2):
    return Table(seats).play_round(*[None] * seats).wake()


def test_one_tap_lands_the_bee_before_the_server_answers_and_a_refusal_recalls_it(staged):
    staged.show(Table(2).roll_yellow())
    staged.tap("B5", "A1")
    assert staged.sent == [{"type": "place", "tile": TILE["B5"]}]
    expect(staged.bee_on("B5")).to_be_visible()
    expect(staged.page.locator("[data-move]")).to_have_count(0)
    staged.page.evaluate("reply(false)")
    expect(staged.bee_on("B5")).to_have_count(0)
    expect(staged.page.locator("[data-move]")).to_have_count(30)


def test_a_displaced_player_is_told_and_chooses_again(staged):
    table = Table(2).roll_yellow()
    staged.show(table)
    staged.tap("B5")
    staged.show(table.claim(1, "B5").claim(2, "B5"))
    expect(staged.bee_on("B5")).to_have_count(0)
    expect(staged.page.get_by_text("Pick again")).to_be_visible()
    staged.tap("B5", "C5")
    assert [action["tile"] for action in staged.sent] == [TILE["B5"], TILE["C5"]]


def test_the_count_shows_only_once_every_bee_has_landed(staged, assert_accessible):
    table = Table(5).roll_yellow().claim(2, "B2").claim(3, "A1").claim(4, "F1").claim(5, "F5")
    hints = staged.page.locator(".band, .trail, .crown, .tally, .found, [data-faded]")
    staged.show(table.wake())
    expect(hints.locator("visible=true")).to_have_count(0)
    staged.show(table.claim(1, "D2").wake())
    expect(staged.page.locator(".tally:not(:empty)")).to_have_text(["1", "2", "3", "4", "5"])
    expect(staged.bee_on("D2").locator(".found")).to_have_text("4")
    expect(tile(staged.page, "B5")).to_have_accessible_name(re.compile("best with 6 matches"))
    assert_accessible(staged.page)
    size = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
    assert staged.page.evaluate(size) == [374, 430]


def test_a_swap_chosen_ahead_is_played_once_when_the_turn_comes(staged):
    table = swapping()
    staged.show(table)
    staged.tap("A1", "C3")
    assert staged.sent == []
    expect(staged.page.locator("[data-move]")).to_have_count(0)
    staged.show(table.lapse(1))
    staged.show(table)
    assert staged.sent == [{"type": "swap", "tiles": [TILE["A1"], TILE["C3"]]}]


def test_a_flower_that_someone_else_moves_drops_out_of_the_plan(staged):
    table = swapping()
    staged.show(table)
    staged.tap("A1", "C3")
    staged.show(table.act(1, {"type": "swap", "tiles": [TILE["A1"], TILE["F5"]]}))
    assert staged.sent == []
    staged.tap("D4")
    assert staged.sent == [{"type": "swap", "tiles": [TILE["C3"], TILE["D4"]]}]


def test_a_pass_can_be_chosen_ahead_and_hands_the_focus_back_to_the_meadow(staged):
    table = swapping()
    staged.show(table)
    staged.page.get_by_role("button", name="Pass").press("Enter")
    assert staged.sent == []
    staged.show(table.lapse(1))
    assert staged.sent == [{"type": "pass"}]
    expect(staged.page.locator(".tile:focus")).to_have_count(1)


def test_keys_jump_to_a_tile_and_wrap_round_the_edge(staged):
    staged.show(Table(2).roll_yellow())
    for key in ("Tab", "f", "1", "ArrowRight", "ArrowUp", "Space"):
        staged.page.keyboard.press(key)
    assert staged.sent == [{"type": "place", "tile": TILE["A5"]}]
