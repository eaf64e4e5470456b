"""Tries every route of `table.py` as every role that it must turn away, and one that it lets in."""

import pytest

from tests.permissions.routes import ARGUMENTS, METHODS, humblest, methods_of, request_of
from tests.permissions.rows import ENTRANT, EVERYONE, INVITED, STAFF
from tests.permissions.table import ROUTES
from tests.permissions.visit import visit
from tests.permissions.world import FOREIGN, HOME
from tournaments.events.models import Event

OF_EVENTS = [key for key in ROUTES if "event_id" in ARGUMENTS.get(key, ())]
OF_THE_VIEW = {"events_pendingchange", "events_storedview", "events_storedstanding"}
"""They hold no facts. Looking at one's own event, or locking it, may write them."""

pytestmark = pytest.mark.django_db


def test_every_route_has_a_row_and_every_row_a_route():
    assert ARGUMENTS.keys() - ROUTES.keys() == set(), "Add these to table.py."
    assert ROUTES.keys() - ARGUMENTS.keys() == set(), "Remove these from table.py."


@pytest.mark.parametrize("key", ROUTES)
@pytest.mark.slow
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
@pytest.mark.slow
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
@pytest.mark.slow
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
        is_turned_away = made.response.status_code in (302, 404, 409)
        is_shown = proper.response.status_code == 200 and is_turned_away
        has_written = proper.written - OF_THE_VIEW
        works = has_written or is_shown or (HOME in proper.text and HOME not in made.text)
        assert works, f"With its own ids the row's {method} must do or show something: {proper}"
        assert made.written <= OF_THE_VIEW
        assert FOREIGN not in made.text
