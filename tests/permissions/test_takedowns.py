"""Hides all that one organization has, and looks for it at every route."""

import pytest

from tests.permissions.routes import methods_of, request_of
from tests.permissions.table import ROUTES
from tests.permissions.visit import visit
from tests.permissions.world import World
from tests.tournaments.fair_play.court import appoint
from tournaments.fair_play import takedowns

pytestmark = [pytest.mark.slow, pytest.mark.django_db]

MARK = "Offensive"


def test_no_route_shows_an_outsider_what_is_hidden(time, set_limits):
    set_limits(api_requests_a_minute=10**6)
    world = World()
    club = world.home.organization
    for rows in (club.events, club.ladders, club.circuits):
        rows.update(name=MARK, description=MARK)
    club.name = club.description = MARK
    club.save()

    def showing(role):
        requests = (
            request_of(key, method, world.values(row.event))
            for key, row in ROUTES.items()
            for method in methods_of(key)
        )
        return {one[:2] for one in requests if MARK in visit(world.sessions[role], *one).text}

    assert len(showing("anonymous")) > 20
    takedowns.hide(appoint("mod"), club, "Why")
    for role in ("anonymous", "guest", "stranger", "rival"):
        assert showing(role) == set(), role
    # The download of their own data has to say what they are a member of.
    assert showing("member") == {("get", "/accounts/export/"), ("get", "/api/v1/me/export/")}
