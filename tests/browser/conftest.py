"""Chromium against a running site, over plain HTTP on a host that is not localhost."""

import os
import re
import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from tests.support.site import HOST, running_site

# The headless shell draws no window around each visitor, which saves much of the processor's time.
BROWSERS = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
)
HEIGHTS = {390: 844, 1366: 768}
PATIENCE_MS = 30_000
# Without a graphics card, emulating one costs far more than drawing directly.
QUIET_AND_LIGHT = (
    "--no-proxy-server",
    "--disable-quic",
    "--disable-gpu",
    "--disable-software-rasterizer",
)


# Playwright keeps an event loop running in this thread, under which Django refuses to query and
# `asyncio.run` to start. Package scope ends that loop before any test outside this folder.
@pytest.fixture(scope="package")
def browser():
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        pytest.skip("NO BROWSER: put chromium on PATH, or set CHROMIUM, to test the pages.")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        # No other name resolves, so a page that needs a third party fails.
        rules = f"MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
        browser = playwright.chromium.launch(
            executable_path=path,
            args=[f"--host-resolver-rules={rules}", *QUIET_AND_LIGHT],
        )
        yield browser
        browser.close()


@pytest.fixture(scope="package")
def shared_site():
    with running_site(clock_rate=10) as site:
        yield site


@pytest.fixture
def site(shared_site):
    """A running site that these tests share, with a database apart from `django_db`'s.

    A test fails if the site logs an exception meanwhile.
    """
    before = len(shared_site.output)
    yield shared_site
    said = shared_site.output[before:]
    assert "Traceback" not in said, f"The site logged an exception:\n{said}"


@pytest.fixture
def new_page(browser, request):
    """Opens a page as a new visitor. Any console error or uncaught exception fails the test.

    Relative addresses go to `site`, by default the shared one. `allowed_errors` are patterns for
    errors that the test provokes. Other options are those of Playwright's `new_context`.
    """
    contexts, errors = [], []

    def open_page(width=1366, theme="light", *, site=None, allowed_errors=(), **options):
        def note(text):
            if not any(re.search(pattern, text) for pattern in allowed_errors):
                errors.append(text)

        def note_message(message):
            if message.type == "error":
                note(f"{message.text} ({message.location['url']})")

        if "base_url" not in options:
            options["base_url"] = (site or request.getfixturevalue("site")).browser_url
        if width > 390 and "viewport" not in options:
            # Animating a large page in software takes most of a core, so phones test the motion.
            options.setdefault("reduced_motion", "reduce")
        viewport = {"width": width, "height": HEIGHTS.get(width, 800)}
        context = browser.new_context(**{"viewport": viewport, "color_scheme": theme, **options})
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("console", note_message)
        context.on("weberror", lambda event: note(event.error.stack or event.error.message))
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert not errors, "The browser reported errors:\n" + "\n".join(errors)


@pytest.fixture(scope="session")
def assert_accessible():
    """Fails on any serious or critical finding of axe on the page as it now stands."""
    axe = Axe()
    # Preloading asks for each @import at the wrong address, and serves only experimental rules.
    options = {"resultTypes": ["violations"], "preload": False}

    def check(page):
        # Text that is still fading in has less contrast than it ends with.
        page.evaluate(
            """() => document.getAnimations()
                .filter((animation) => animation.effect.getComputedTiming().endTime < Infinity)
                .filter((animation) => animation.playState === "running")
                .forEach((animation) => animation.finish())"""
        )
        findings = [
            f"{violation['id']} at {node['target']}: {node.get('failureSummary')}"
            for violation in axe.run(page, options=options).response["violations"]
            if violation["impact"] in {"serious", "critical"}
            for node in violation["nodes"]
        ]
        assert not findings, f"axe on {page.url}:\n" + "\n".join(findings)

    return check
