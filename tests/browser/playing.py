"""Plays any game in a browser, knowing only that a board marks its legal moves."""

import contextlib
import random
import time

from playwright.sync_api import Error

PATIENCE_S = 240

# The middle of a marked control that is really on top there, so that the mouse will hit it.
_A_MOVE = """(luck) => {
    const points = [...document.querySelectorAll("[data-my-turn] .board [data-move]")].flatMap(
        (control) => {
            const box = control.getBoundingClientRect();
            const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
            return control.contains(document.elementFromPoint(x, y)) ? [[x, y]] : [];
        });
    return points[Math.floor(luck * points.length)] ?? null;
}"""


def has_ended(page):
    return page.locator("#stage:is([data-status=finished], [data-status=abandoned])").count() > 0


def click_a_move(page, luck=0.0):
    """Whether there was anything to click. On a page that is not a table there is not."""
    with contextlib.suppress(Error):  # The page may be on its way to another.
        if page.locator("#back").is_visible():
            page.keyboard.press("Escape")
        elif point := page.evaluate(_A_MOVE, luck):
            page.mouse.click(*point)
            return True
    return False


def play_until(pages, is_done):
    give_up_s = time.monotonic() + PATIENCE_S
    chance = random.Random(1)
    while not is_done():
        assert time.monotonic() < give_up_s, f"Still playing at {[page.url for page in pages]}"
        for page in pages:
            click_a_move(page, chance.random())
        pages[0].wait_for_timeout(80)


def play_to_the_end(pages):
    play_until(pages, lambda: all(map(has_ended, pages)))
