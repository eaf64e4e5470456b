"""Opens every page of a site in which all that people can type is markup."""

from html.parser import HTMLParser

import pytest
from django.apps import apps
from django.db.models import CharField, F, Value
from django.db.models.functions import Cast, Concat
from django.test import Client

from tests.permissions.routes import request_of
from tests.permissions.table import ROUTES
from tests.permissions.visit import visit
from tests.permissions.world import World
from tournaments.messages import AS_WRITTEN
from tournaments.notices.models import Notice
from tournaments.organizations.models import AuditEntry

pytestmark = pytest.mark.django_db
MARKUP = "\" evil ' evil </script><evil>"
TYPED = {"name", "description", "text", "reason", "message", "comment", "cancel_reason"}


class Page(HTMLParser):
    """Its `faults` are what was injected, and whatever a strict policy would block."""

    def __init__(self, text):
        super().__init__()
        self.faults = []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        is_inline_script = (
            tag == "script" and "src" not in given and "json" not in given.get("type", "")
        )
        if tag in ("evil", "style") or is_inline_script:
            self.faults.append(tag)
        self.faults += [
            f"{tag} {name}={value}"
            for name, value in attributes
            if name == "style" or name.startswith("on") or name == "evil"
        ]


def is_strict(response):
    policy = dict(part.split(" ", 1) for part in response["Content-Security-Policy"].split("; "))
    sources = {source for value in policy.values() for source in value.split()}
    return (policy["default-src"], policy["base-uri"]) == ("'self'", "'none'") and not any(
        "unsafe" in source or "//" in source for source in sources
    )


@pytest.mark.slow
def test_what_people_type_stays_text_under_a_strict_policy(time):
    world = World()
    for model in apps.get_models():
        if model.__module__.startswith("tournaments") and model not in (AuditEntry, Notice):
            for name in TYPED & {field.name for field in model._meta.fields if not field.choices}:
                distinct = Concat(Value(MARKUP), Cast(F("pk"), CharField()))
                model._base_manager.update(**{name: distinct})
    Notice.objects.update(message=AS_WRITTEN(text=MARKUP))

    wrong, showing = [], 0
    for key, row in ROUTES.items():
        if not row.get or key.startswith("api:"):
            continue
        role = next(one for one in ("owner", "entrant", *sorted(row.get)) if one in row.get)
        made = visit(world.sessions[role], *request_of(key, "get", world.values(row.event)))
        is_markup = made.response["Content-Type"].startswith(("text/html", "image/svg"))
        faults = Page(made.text).faults if is_markup else []
        if faults or not is_strict(made.response):
            wrong.append((key, faults))
        showing += "&lt;evil&gt;" in made.text
    assert not wrong
    assert showing > 50


def test_error_pages_and_the_api_have_the_policy_too(monkeypatch):
    monkeypatch.setattr("tournaments.matches.listings.open_tables", lambda: 1 / 0)
    browser = Client(enforce_csrf_checks=True, raise_request_exception=False)
    answers = [
        browser.get("/api/v1/docs/"),
        browser.get("/watch/", headers={"Host": "elsewhere.example"}),
        browser.get("/api/v1/me/"),
        browser.post("/games/beesmart/play/"),
        browser.get("/nowhere/<evil>/"),
        browser.get("/games/beesmart/play/"),
        browser.get("/"),
    ]
    assert [answer.status_code for answer in answers] == [200, 400, 401, 403, 404, 405, 500]
    assert all(is_strict(answer) and not Page(answer.text).faults for answer in answers)
