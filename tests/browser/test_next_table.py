"""A round's call turns an open page into the table, with no page load."""

import json
import re

import pytest
from playwright.sync_api import expect

from games.registry import get_game
from tests.browser.playing import click_a_move, play_until
from tests.browser.tables import await_status, fits_the_screen

CREATE = """
import json
from django.test import Client
from benchmarks import big_event

organizer, *people = big_event.create_accounts(3, "{prefix}")
stage = {{"format": "round-robin", "cycles": 2}}
event = big_event.schedule_event(organizer, people, stage, "{game}", no_show_s=600)
type(event).objects.filter(pk=event.pk).update(clock_rate=1)
clients = [Client() for _ in people]
for client, player in zip(clients, people):
    client.force_login(player.user)
print(json.dumps([event.pk, [client.cookies["sessionid"].value for client in clients]]))
"""
START = """
from benchmarks import big_event
from tournaments.events.models import Event
from tournaments.players.models import Player

Event.objects.filter(pk="{event}").update(**{changes})
big_event.start_event(Player.objects.get(name="{prefix}1"), "{event}")
"""


class Entrant:
    """One browser, and what it has asked for."""

    def __init__(self, page, site, session):
        self.page, self.loads, self.sockets = page, [], []
        page.context.add_cookies([{"name": "sessionid", "value": session, "url": site.browser_url}])
        page.on("request", lambda one: one.is_navigation_request() and self.loads.append(one.url))
        page.on("websocket", lambda socket: self.sockets.append(socket))

    def await_table_fetched_ahead(self):
        self.page.wait_for_selector("link[media='not all']", state="attached")
        self.page.wait_for_load_state("networkidle")
        self.page.wait_for_timeout(1000)

    def open_tables(self):
        return [one.url for one in self.sockets if "/matches/" in one.url and not one.is_closed()]

    def resign(self):
        self.page.locator("#resign").click()
        self.page.get_by_role("dialog").get_by_role("button", name="Resign").click()

    def await_round(self, number):
        expect(self.page.locator(".stage-title")).to_contain_text(f"Open for 2 · Round {number}")
        await_status(self.page, "playing")


def waiting_on_the_event_page(site, new_page, game, prefix):
    event, sessions = json.loads(site.python(CREATE.format(prefix=prefix, game=game)))
    pages = [new_page(width=360, reduced_motion="reduce"), new_page(width=1280)]
    entrants = [Entrant(page, site, one) for page, one in zip(pages, sessions, strict=True)]
    for entrant in entrants:
        entrant.page.goto(f"/events/{event}/")
    for entrant in entrants:
        entrant.await_table_fetched_ahead()
    return event, entrants


def look_of(page):
    """What a table that was put in place must share with one that was loaded."""
    return page.evaluate(
        """() => ({
            sheets: [...document.styleSheets].map((sheet) => [sheet.href, sheet.media.mediaText]),
            links: [...document.querySelectorAll("a")].map((link) => link.href),
            sources: [...document.querySelectorAll("[data-live]")].map((one) => one.dataset.source),
            caption: document.querySelector(".stage-title").innerText,
            board: document.querySelector("#board").getBoundingClientRect().toJSON(),
        })"""
    )


@pytest.mark.parametrize("game", ["beesmart", "bee-careful", "hummingbirds"])
def test_each_round_comes_to_the_open_page(site, new_page, assert_accessible, game):
    event, (ana, ben) = waiting_on_the_event_page(site, new_page, game, game)
    site.python(START.format(event=event, prefix=game, changes={}))
    for one in (ana, ben):
        one.await_round(1)
        expect(one.page.locator("h1")).to_be_focused()
        expect(one.page).to_have_title(re.compile(one.page.locator("h1").inner_text()))
        assert fits_the_screen(one.page)
    first = ana.page.url
    assert "/matches/" in first
    play_until([ana.page, ben.page], lambda: click_a_move(ana.page) or click_a_move(ben.page))

    ana.resign()
    for one in (ana, ben):
        one.await_round(2)
        match = one.page.url.split("/")[-2]
        assert [url.split("/")[-2] for url in one.open_tables()] == [match]
        expect(one.page.locator("#ended")).to_be_hidden()
        expect(one.page.locator("#log")).not_to_contain_text("left")
        assert len(one.loads) == 1
    assert ana.page.url != first
    assert_accessible(ana.page)
    ben.page.get_by_role("button", name="React").click()
    ben.page.get_by_role("button", name="Good luck").click()
    expect(ana.page.locator("#log p", has_text="Good luck")).to_have_count(1)
    ana.page.get_by_role("button", name="Call a referee").click()
    expect(ana.page.locator("#call-panel form[hx-post]").first).to_be_visible()
    ana.page.keyboard.press("Escape")

    in_place = look_of(ben.page)
    ben.page.reload()
    ben.await_round(2)
    assert look_of(ben.page) == in_place


def test_back_leads_to_the_event_and_a_loaded_table_also_turns_into_the_next(site, new_page):
    event, (ana, ben) = waiting_on_the_event_page(site, new_page, "beesmart", "back")
    site.python(START.format(event=event, prefix="back", changes={}))
    ana.await_round(1)
    table = ana.page.url
    ana.page.evaluate("history.back()")
    expect(ana.page.locator("#event")).to_be_visible()
    ana.page.wait_for_timeout(3000)  # The call has been answered, so it does not come again.
    assert ana.page.url.endswith(f"/events/{event}/")
    ana.page.evaluate("history.forward()")
    ana.await_round(1)
    assert ana.page.url == table

    site.python(f"""
        from tournaments.events.models import Event
        Event.objects.filter(pk="{event}").update(break_s=10)
    """)
    loads = len(ana.loads)
    ben.resign()
    for one in (ana, ben):
        expect(one.page.locator("#ended .verdict")).to_be_visible()
        expect(one.page.locator("#ended .rating-change").first).to_be_visible()
    ana.await_round(2)
    assert len(ana.loads) == loads


def test_a_table_that_is_not_the_one_fetched_ahead_is_loaded(site, new_page):
    event, (ana, _) = waiting_on_the_event_page(site, new_page, "beesmart", "changed")
    changes = {"game": "bee-careful", "options": get_game("bee-careful").settle_options(2, {})}
    site.python(START.format(event=event, prefix="changed", changes=changes))
    ana.await_round(1)
    expect(ana.page.locator("#board")).to_have_attribute("data-game", "bee-careful")
    assert ana.loads[1:] == [ana.page.url]
