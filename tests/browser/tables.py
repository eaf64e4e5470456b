"""Opens tables through the pages, as people do."""

from playwright.sync_api import expect


def open_table(page, game="bee-careful", *, name="Ana", seats=("A person",), choose=()):
    """Gives the invitation link."""
    page.goto(f"/games/{game}/new/")
    page.get_by_label("Your name").fill(name)
    for number, occupant in enumerate(seats, start=2):
        page.get_by_label(f"Player {number}").select_option(label=occupant)
    for label in ("Relaxed", *choose):
        page.get_by_label(label).check()
    page.get_by_role("button", name="Open the table").click()
    page.wait_for_url("**/matches/*/")
    return page.url


def take_a_seat(page, link, name="Ben"):
    page.goto(link)
    page.get_by_label("Your name").fill(name)
    page.get_by_role("button", name="Take a seat").click()
    expect(page.locator(".player", has_text=name)).to_contain_text("you")


def resign(page):
    page.locator("#resign").click()
    page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    expect(page.locator(".player", has_text="you")).to_contain_text("left")


def await_status(page, status):
    expect(page.locator("#stage")).to_have_attribute("data-status", status)


def fits_the_screen(page):
    return page.evaluate(
        """() => [...document.querySelectorAll("#stage > *")]
                .map((part) => part.getBoundingClientRect())
                .every((box) => box.right <= innerWidth && box.bottom <= innerHeight)
            && document.documentElement.scrollHeight <= innerHeight
            && document.documentElement.scrollWidth <= innerWidth"""
    )
