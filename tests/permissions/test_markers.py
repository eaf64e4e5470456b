"""Looks for what `markers.py` plants at every route and socket, a new one included."""

import io
import json
import zipfile
from datetime import timedelta

import pytest
from django.db import connection
from websockets.exceptions import ConnectionClosed

from tests.permissions.markers import MARK, Planted, markers_in
from tests.permissions.routes import ARGUMENTS, methods_of, request_of
from tests.permissions.table import ROUTES
from tests.permissions.visit import visit
from tests.permissions.world import World
from tests.support.servers import PATIENCE_S
from tournaments.core import clock
from tournaments.events.models import Event
from tournaments.matches.models import Match
from tournaments.messages import AS_WRITTEN
from tournaments.notices.consumer import MOST_SUBJECTS
from tournaments.notices.models import Notice
from tournaments.notices.outbox import send_notices
from tournaments.notices.sockets import NOT_FOUND
from tournaments.players.models import Player

pytestmark = pytest.mark.slow

STRANGERS = ("anonymous", "guest", "member", "rival")
"""Anyone with an account can become a member, so the member stands for every account."""
FILES = ("standings.csv", "results.csv", "results.xlsx", "results.json")
SEARCHES = (
    {"search": MARK[:3], "q": MARK[:3]},
    {"status": "waiting"},
    {"status": "finished"},
    {"kind": "event", "with_bots": "true", "results": "1"},
)
NAMES = {
    *("draft", "claimed", "signedup", "account", "left", "typed", "added", "banned", "substitute"),
    *("winner", "loser", "reporter", "reported", "public", "later"),
}
WORDS = {"reason", "announced", "penalty", "call"}
NOT_AIMED_AT = {
    *("code", "secret", "uidb36"),  # Whoever has one of these is no stranger.
    *("file", "game", "number", "variant", "slug", "ladder_id", "challenge_id", "defender_id"),
    *("bot_id", "check_id", "correction_id", "decision_id", "invitation_id", "notice_id"),
    "token_id",
}
"""The others name something public, or `test_routes.py` shows that only its owner gets in."""
ADDRESSES = {"draftmail", "winnermail", "claimedmail"}


def requests_for(world, planted, key):
    """With each set of private ids in place of the row's own, also inside the rival's own event."""
    row, arguments = ROUTES[key], set(ARGUMENTS[key])
    own = world.values(row.event)
    theirs = own | world.foreign.values(row.event)
    found = {}
    for target in [{}, *planted.targets]:
        if "event_id" in arguments and "event_id" not in target and "entry_id" not in target:
            continue
        values = (theirs if target and "event_id" not in target else own) | target
        for method in methods_of(key):
            for file in FILES if "file" in arguments else [None]:
                at = target | ({"file": file} if file else {})
                request = request_of(key, method, values, at)
                found[repr(request)] = request
    return [*found.values(), *searches(planted, arguments, found.values())]


def searches(planted, arguments, requests):
    """Lists that can be narrowed, and a public page that is asked about a private player."""
    paths = [path for method, path, _ in requests if method == "get"][:1]
    queries = [] if arguments - {"player_id", "slug"} else list(SEARCHES)
    if "player_id" in arguments and "event_id" not in arguments:
        queries += [{"with": one, "opponent": one, "player": one} for one in planted.player_ids]
    return [("get", path, query) for path in paths for query in queries]


def all_that_is_shown(made):
    response = made.response
    content = b"".join(response.streaming_content) if response.streaming else response.content
    if zipfile.is_zipfile(io.BytesIO(content)):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            content = b"".join(map(archive.read, archive.namelist()))
    return f"{content.decode(errors='replace')} {response.headers} {made.refusals}"


def crawl(world, planted, cookie, keys=ROUTES):
    for key in keys:
        for request in requests_for(world, planted, key):
            while request:
                made = visit(cookie, *request)
                yield request, all_that_is_shown(made)
                request = next_page(made.response)


def next_page(response):
    """So that no list is read only in part."""
    found = response.get("Content-Type") == "application/json" and response.content
    body = json.loads(found) if found else None
    if isinstance(body, dict) and "results" in body and body.get("next"):
        return "get", body["next"].removeprefix("http://testserver"), {}
    return None


@pytest.mark.django_db
class TestRoutes:
    @pytest.fixture(autouse=True)
    def unthrottled(self, set_limits):
        """A request that is throttled shows nothing, whoever may see it."""
        set_limits(api_requests_a_minute=10**6)

    @pytest.mark.parametrize("role", STRANGERS)
    def test_a_stranger_finds_no_marker_and_no_key(self, marked_world, role):
        world, planted = marked_world
        leaks = [
            (request, found)
            for request, shown in crawl(world, planted, world.sessions[role])
            if (found := markers_in(shown) | {key for key in planted.keys if key in shown})
        ]
        assert not leaks, "\n".join(map(str, leaks))

    def test_every_kind_of_argument_is_tried_with_a_private_value(self, marked_world):
        aimed_at = {name for target in marked_world[1].targets for name in target}
        arguments = {name for names in ARGUMENTS.values() for name in names}
        assert arguments - aimed_at - NOT_AIMED_AT == set(), "Give it a target in markers.py."

    def test_the_same_crawl_finds_them_for_the_organizer(self, marked_world):
        world, planted = marked_world
        keys = ["event-entrants", "event-claims", "event-control", "api:event-log", "event"]
        pages = crawl(world, planted, world.sessions["owner"], keys)
        assert markers_in(" ".join(shown for _, shown in pages)) >= NAMES | WORDS | ADDRESSES

    @pytest.mark.parametrize(
        "key", ["event-export", "match-replay", "api:match", "api:log", "api:circuit-standings"]
    )
    def test_files_matches_and_circuits_show_names_to_the_organizer(self, marked_world, key):
        world, planted = marked_world
        pages = crawl(world, planted, world.sessions["owner"], [key])
        finding = [request[1] for request, shown in pages if markers_in(shown) & NAMES]
        assert finding
        assert key != "event-export" or {path.rpartition("/")[2] for path in finding} == {*FILES}

    @pytest.mark.parametrize(
        ("role", "marker"), [("child", "claimed"), ("addressed", "address"), ("named", "guest")]
    )
    def test_a_persons_export_has_their_own_marker_and_no_other(self, marked_world, role, marker):
        world, planted = marked_world
        pages = crawl(world, planted, planted.sessions[role], ["account-export"])
        found = markers_in(" ".join(shown for _, shown in pages))
        assert marker in found
        assert found - {"announced", "penalty"} <= {marker, f"{marker}mail"}

    def test_nothing_is_left_of_those_in_a_deleted_draft(self, marked_world):
        stored = set()
        with connection.cursor() as cursor:
            for table in connection.introspection.table_names():
                cursor.execute(f"SELECT coalesce(string_agg(t::text, ' '), '') FROM \"{table}\" t")
                stored |= markers_in(cursor.fetchone()[0])
        assert stored >= {"draft", "draftmail"}
        assert not stored & {"deleted", "deletedmail"}


def test_no_socket_tells_a_stranger_a_marker(web, time, nudges):
    world = World()
    planted = Planted(world, time)
    match_ids = {target["match_id"] for target in planted.targets if "match_id" in target}
    closed = Event.objects.filter(visibility="invited")
    private = Match.objects.filter(at_table__table__round__stage__event__in=closed)

    def first_state(cookie, match_id, query=""):
        path = f"/ws/matches/{match_id}/{query}"
        client = web.open(path, Cookie=cookie, Origin=f"http://{web.host}")
        try:
            return str(client.next("state"))
        except ConnectionClosed as closing:
            assert closing.rcvd.code == NOT_FOUND  # noqa: PT017
            return ""
        finally:
            client.connection.close()

    def told(cookie, player):
        """All that the personal socket says, up to a notice that was sent last."""
        lasts, last = clock.now() + timedelta(hours=1), AS_WRITTEN(text="That is all")
        send_notices([Notice(player=player, kind="last", message=last, expires_at=lasts)])
        watched = "&".join(f"watch=event:{event.pk}" for event in closed[:MOST_SUBJECTS])
        client = web.open(f"/ws/notices/?{watched}", Cookie=cookie, Origin=f"http://{web.host}")
        heard = []
        while not heard or json.loads(heard[-1]).get("kind") != "last":
            heard.append(client.connection.recv(PATIENCE_S))
        return " ".join(heard)

    for role in STRANGERS[1:]:
        heard = told(world.sessions[role], world.players[role])
        assert not markers_in(heard) | {key for key in planted.keys if key in heard}
    child = Player.objects.filter(entered__name=f"{MARK}claimed").first()
    assert markers_in(told(planted.sessions["child"], child))
    for role in STRANGERS:
        for query in ("", "?spectate=1"):
            states = {one: first_state(world.sessions[role], one, query) for one in match_ids}
            assert not markers_in(str(states))
            assert {one for one in match_ids if not states[one]} == {one.pk for one in private}
    for match in private:
        for query in ("", "?spectate=1"):
            assert markers_in(first_state(world.sessions["referee"], match.pk, query)) & NAMES
