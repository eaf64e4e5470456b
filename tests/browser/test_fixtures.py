"""The checks that every other browser test relies on can fail."""

import pytest

from tests.support.site import HOST

PAGE = '<!doctype html><html lang="en"><title>Sample</title><main><h1>Sample</h1>{}</main></html>'


def show(page, body):
    headers = {"Content-Security-Policy": "default-src 'self'"}
    html = PAGE.format(body)
    page.route(
        "**/*", lambda route: route.fulfill(body=html, headers=headers, content_type="text/html")
    )
    page.goto("/")


def test_axe_finds_faults_under_a_strict_policy(new_page, assert_accessible):
    page = new_page(base_url=f"http://{HOST}")
    show(page, "<button>Play</button>")
    assert_accessible(page)
    show(page, "<button></button>")
    with pytest.raises(AssertionError, match="button-name"):
        assert_accessible(page)


def test_pages_are_not_a_secure_context(new_page, site):
    page = new_page(width=390, theme="dark")
    assert page.goto("/").url == f"http://{HOST}:{site.port}/"
    assert page.evaluate("[isSecureContext, innerWidth]") == [False, 390]
    assert page.evaluate("matchMedia('(prefers-color-scheme: dark)').matches")
