"""Tries every socket of `table.py` as every role."""

import pytest
from websockets.exceptions import ConnectionClosed

from config.launcher.locks import wait_until
from frontend.sockets import sockets
from tests.permissions.rows import EVERYONE
from tests.permissions.table import SOCKETS
from tests.permissions.world import World, scheduled
from tournaments.events.models import Event
from tournaments.matches.models import LogEntry
from tournaments.notices.outbox import page_group
from tournaments.notices.sockets import NOT_FOUND


def test_every_socket_has_a_row():
    assert {route.callback.consumer_class.__name__ for route in sockets.routes} == SOCKETS.keys()


def test_each_socket_serves_its_roles_only(web, nudges):
    world = World()

    def open_as(role, path):
        return web.open(path, Cookie=world.sessions[role], Origin=f"http://{web.host}")

    check_subjects(world, web, open_as)
    check_match(world, open_as)
    with pytest.raises(ConnectionClosed) as closed:
        open_as("owner", "/ws/nothing/").next("state")
    assert closed.value.rcvd.code == NOT_FOUND


def check_subjects(world, web, open_as):
    """A socket subscribes to all its subjects in one step, so the listeners are the answer."""
    events = {"running": world.values("running")["event_id"]}
    for sort, hidden in [("draft", {"status": "draft"}), ("invited", {"visibility": "invited"})]:
        people = world.players["owner"], world.players["entrant"]
        events[sort] = scheduled(world.home.organization, *people)["event_id"]
        Event.objects.filter(pk=events[sort]).update(**hidden)
    rows = {subject.format_map(events): who for subject, who in SOCKETS["NoticeConsumer"].items()}
    hearing = {subject: set() for subject in rows}

    async def listeners():
        return {subject: web.node.subscriptions.count(page_group(subject)) for subject in rows}

    for role in EVERYONE:
        open_as(role, "/ws/notices/?" + "&".join(f"watch={subject}" for subject in rows))
        public = f"event:{events['running']}"
        assert wait_until(lambda: web.run(listeners())[public] > len(hearing[public]), 30)  # noqa: B023
        for subject, count in web.run(listeners()).items():
            if count > len(hearing[subject]):
                hearing[subject].add(role)
    assert hearing == rows


def check_match(world, open_as):
    row, match_id = SOCKETS["MatchConsumer"], world.values("running")["match_id"]
    log, watching, playing = LogEntry.objects.filter(match=match_id), set(), set()
    for role in sorted(EVERYONE, key=lambda role: role in row["plays"]):
        before, client = log.count(), open_as(role, f"/ws/matches/{match_id}/")
        state = client.next("state")
        watching.add(role)
        reply = client.act({"id": role, "action": {"type": "resign"}})
        if reply.get("code") == "not_seated":
            assert (state["seat"], log.count()) == (None, before)
        else:
            playing.add(role)
    assert row == {"watches": watching, "plays": playing}
