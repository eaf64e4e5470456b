"""What a browser with an empty cache fetches for a board, and for a replay, with no proxy."""

import os
import shutil
import time
from typing import Any

from playwright.sync_api import Browser, sync_playwright

from benchmarks.delay_proxy import LOOPBACK
from benchmarks.scratch_django import use_site
from benchmarks.scratch_site import scratch_site
from benchmarks.suite import Spoiled

BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
PATIENCE_S = 60

Visit = tuple[str, dict[str, str]]
"""A path, and the cookies that go with it."""


def measure() -> dict[str, Any]:
    program = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, BROWSERS)), None)
    if program is None:
        raise Spoiled("Put chromium on PATH, or set CHROMIUM.")
    with scratch_site(1) as site:
        use_site(site.environment)
        visits, origin = _visits(), f"http://{LOOPBACK}:{site.ports[0]}"
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(
                executable_path=program, args=["--no-proxy-server"]
            )
            return {name: _weigh(browser, origin, *visit) for name, visit in visits.items()}


def describe(figures: dict[str, Any]) -> str:
    return "\n".join(
        f"{name}: {visit['requests']} requests, {visit['bytes']:,} bytes"
        for name, visit in figures.items()
    )


def _visits() -> dict[str, Visit]:
    """A player's table in each game, and the replay of a match between two bots."""
    from django.test import Client

    from benchmarks import big_event
    from games.registry import get_game
    from tournaments.matches.lobby import open_casual_table
    from tournaments.matches.referee.state import Kind
    from tournaments.matches.tables import TablePlan, open_tables
    from tournaments.players.house_bots import house_bots

    (player,), client = big_event.create_accounts(1, "player"), Client()
    assert player.user
    client.force_login(player.user)
    cookies = {cookie.key: cookie.value for cookie in client.cookies.values()}
    visits: dict[str, Visit] = {}
    for game in map(get_game, ("beesmart", "bee-careful", "hummingbirds")):
        seats = ["me"] + ["bot:easy"] * (game.min_seats - 1)
        table = open_casual_table(player, game, seats, {})
        visits[f"{game.name}, board"] = table.get_absolute_url(), cookies
    bots = house_bots("easy", 2)
    (played,) = open_tables(
        [TablePlan(get_game("bee-careful"), bots, {}, Kind.CASUAL, clock_rate=1000)]
    )
    give_up_s = time.monotonic() + PATIENCE_S
    while played.is_live:
        if time.monotonic() > give_up_s:
            raise Spoiled("The bots did not finish their match.")
        time.sleep(0.2)
        played.refresh_from_db()
    return visits | {"Bee-Careful, replay": (f"{played.get_absolute_url()}replay/", {})}


def _weigh(browser: Browser, origin: str, path: str, cookies: dict[str, str]) -> dict[str, int]:
    """Counts every answer's headers and body as they were sent, until the board is drawn."""
    with browser.new_context(reduced_motion="reduce") as context:
        context.add_cookies([{"name": k, "value": v, "url": origin} for k, v in cookies.items()])
        page, sizes = context.new_page(), []
        network = context.new_cdp_session(page)
        network.on("Network.loadingFinished", lambda done: sizes.append(done["encodedDataLength"]))
        network.send("Network.enable")
        page.goto(origin + path)
        page.wait_for_selector("#board > *", state="attached")
        page.wait_for_load_state("networkidle")
    return {"requests": len(sizes), "bytes": int(sum(sizes))}
