"""Tries every route of `table.py` as every role that it must turn away, and one that it lets in."""

import pytest
from django.db import transaction
from django.urls import URLResolver, get_resolver, reverse

from tests.permissions.rows import ENTRANT, EVERYONE, INVITED, STAFF, filled
from tests.permissions.table import ROUTES
from tests.permissions.visit import visit
from tests.permissions.world import FOREIGN, HOME, World
from tests.support.platform import Time
from tournaments import clock
from tournaments.events.models import Event


def walk(patterns, namespace="", prefix="", arguments=()):
    """Each route's key in the table, its whole pattern, and the names of its arguments."""
    for one in patterns:
        pattern, names = prefix + str(one.pattern), (*arguments, *one.pattern.regex.groupindex)
        if not isinstance(one, URLResolver):
            yield (namespace + one.name if one.name else pattern), pattern, names
        elif one.namespace == "admin":
            yield "admin:*", pattern, ()
        else:
            inner = f"{namespace}{one.namespace}:" if one.namespace else namespace
            yield from walk(one.url_patterns, inner, pattern, names)


def site_routes():
    """A nameless route that stands in front of a named one is tried under that name.

    Of two patterns with one name, the first stands for both.
    """
    found = list(walk(get_resolver().url_patterns))[::-1]
    named = {pattern for key, pattern, _ in found if key != pattern}
    return {key: names for key, pattern, names in found if key != pattern or key not in named}


METHODS = ("get", "post", "put", "patch", "delete")
ARGUMENTS = site_routes()
OF_EVENTS = [key for key in ROUTES if "event_id" in ARGUMENTS.get(key, ())]


@pytest.fixture(scope="module")
def world(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), pytest.MonkeyPatch.context() as patch, transaction.atomic():
        patch.setattr(clock, "shared", Time(clock.now_ms()))
        yield World()
        transaction.set_rollback(True)


pytestmark = pytest.mark.django_db


def request_of(key, method, values, at=None):
    """`at` are arguments that override the row's own."""
    row = ROUTES[key]
    given = values | filled(row.at, values) | (at or {})
    if key.endswith("/"):
        path = f"/{key}"
    else:
        path = reverse(key.replace("*", "index"), kwargs={n: given[n] for n in ARGUMENTS[key]})
    return method, path, filled(row.query if method == "get" else row.data, values)


def methods_of(key):
    return [method for method in METHODS if getattr(ROUTES[key], method) is not None]


def humblest(roles):
    """Whoever has the fewest rights stands for all who are let in, since whole pages are slow."""
    order = ["anonymous", "guest", "stranger", "entrant", "member", "referee", "organizer"]
    return [role for role in order if role in roles][:1] or sorted(roles)


def test_every_route_has_a_row_and_every_row_a_route():
    assert ARGUMENTS.keys() - ROUTES.keys() == set(), "Add these to table.py."
    assert ROUTES.keys() - ARGUMENTS.keys() == set(), "Remove these from table.py."


@pytest.mark.parametrize("key", ROUTES)
def test_a_route_lets_in_its_roles_and_changes_nothing_for_the_others(world, key):
    row, wrong = ROUTES[key], []
    for method in METHODS if key.startswith("api:") else ("get", "post"):
        request, allowed = request_of(key, method, world.values(row.event)), getattr(row, method)
        if allowed is None:
            made = visit(world.sessions["operator" if "moderation" in key else "owner"], *request)
            assert (made.response.status_code, made.written) == (405, set()), method
            continue
        for role in [*sorted(EVERYONE - allowed), *humblest(allowed)]:
            made = visit(world.sessions[role], *request)
            if made.response.status_code == 405 or made.is_denied == (role in allowed):
                wrong.append(f"{method} as {role}: {made}")
            elif made.is_denied and made.written:
                wrong.append(f"{method} as {role} is denied, and yet: {made}")
    assert not wrong, "\n".join(wrong)


@pytest.mark.parametrize(
    ("hidden", "outsider", "insiders"),
    [
        ({"status": "draft"}, "entrant", STAFF),
        ({"visibility": "invited"}, "rival", STAFF | ENTRANT | INVITED),
    ],
    ids=["draft", "invited"],
)
def test_no_route_of_a_hidden_event_tells_an_outsider_that_it_exists(
    world, hidden, outsider, insiders
):
    Event.objects.update(**hidden)
    wrong = []
    for key in OF_EVENTS:
        for method in methods_of(key):
            request = request_of(key, method, world.values(ROUTES[key].event))
            is_public = "anonymous" in getattr(ROUTES[key], method)
            for role in [outsider, "anonymous"] if is_public else [outsider]:
                made = visit(world.sessions[role], *request)
                if made.response.status_code != 404 or made.written or HOME in made.text:
                    wrong.append(f"{method} {key} as {role}: {made}")
    assert not wrong, "\n".join(wrong)

    request = request_of("event", "get", world.values("scheduled"))
    seeing = {role for role in EVERYONE if not visit(world.sessions[role], *request).is_denied}
    assert seeing == insiders


def names_a_part(key):
    row = ROUTES[key]
    given = [*ARGUMENTS.get(key, ()), *map(str, row.data.values())]
    parts = [name for name in given if "_id" in name and name != "event_id"]
    return bool(parts and {"event_id", "slug"} & set(given))


@pytest.mark.parametrize("key", [key for key in ROUTES if names_a_part(key)])
def test_a_part_of_anothers_event_or_organization_cannot_be_reached_through_ones_own(world, key):
    row = ROUTES[key]
    own = world.values(row.event)
    crossed = own | world.foreign.values(row.event) | {n: own[n] for n in ("event_id", "slug")}
    for method in methods_of(key):
        if request_of(key, method, own) == request_of(key, method, crossed):
            continue
        cookie = world.sessions["owner" if "owner" in getattr(row, method) else "entrant"]
        proper = visit(cookie, *request_of(key, method, own))
        made = visit(cookie, *request_of(key, method, crossed))
        is_shown = proper.response.status_code == 200 and made.response.status_code in (302, 404)
        works = proper.written or is_shown or (HOME in proper.text and HOME not in made.text)
        assert works, f"With its own ids the row's {method} must do or show something: {proper}"
        assert made.written == set()
        assert FOREIGN not in made.text
