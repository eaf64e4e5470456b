"""A socket reads a browser's session by SQL of its own, which must agree with the pages."""

import asyncio
from unittest.mock import AsyncMock

from django.contrib.auth import BACKEND_SESSION_KEY, get_user
from django.http import HttpRequest
from django.test import Client
from django.utils import timezone

from tournaments.players.identity import GUEST_KEY, find_player, player_of_user
from tournaments.players.models import Player, User
from tournaments.players.sessions import SessionStore
from tournaments.players.socket_identity import socket_identity


def stored_session(username=None, **contents):
    browser = Client()
    if username:
        user = User.objects.create(username=username, password="!old")
        player_of_user(user)
        browser.force_login(user)
    session = browser.session
    session.update(contents)
    session.save()
    return session.session_key


def guest(**fields):
    return {GUEST_KEY: Player.objects.create(name="Guest", **fields).pk}


def scope_with(key):
    headers = {"host": "testserver", "origin": "http://testserver", "cookie": f"sessionid={key}"}
    return {"headers": [(name.encode(), value.encode()) for name, value in headers.items()]}


def player_on_a_page(key):
    request = HttpRequest()
    request.session = SessionStore(key)
    player = find_player(get_user(request), request.session)
    return player and player.pk


def test_sockets_that_open_together_find_in_two_queries_whom_a_page_would(web, monkeypatch):
    keys = {
        "account": stored_session("ann"),
        "guest": stored_session(**guest()),
        "account that was a guest": stored_session("ben", **guest()),
        "closed account that was a guest": stored_session("closed1", **guest()),
        "closed account": stored_session("closed2"),
        "banned account": stored_session("banned"),
        "new password": stored_session("changed", **guest()),
        "unknown backend": stored_session("cy", **{BACKEND_SESSION_KEY: "gone.Backend"}),
        "banned guest": stored_session(**guest(banned_at=timezone.now())),
        "deleted guest": stored_session(**guest(deleted_at=timezone.now())),
        "adopted guest": stored_session(**guest(user=User.objects.create(username="di"))),
        "expired": stored_session(**guest(), _session_expiry=-1),
        "empty": stored_session(),
        "made up": "x" * 32,
    }
    User.objects.filter(username__startswith="closed").update(is_active=False)
    User.objects.filter(username="changed").update(password="!new")
    Player.objects.filter(name="banned").update(banned_at=timezone.now())
    database = web.node.database
    monkeypatch.setattr(database, "fetch", fetch := AsyncMock(wraps=database.fetch))

    async def identify(*keys):
        return await asyncio.gather(*(socket_identity(scope_with(key), database) for key in keys))

    found = dict(zip(keys, web.run(identify(*keys.values())), strict=True))
    assert fetch.call_count == 2
    players = {name: identity and identity.player_id for name, identity in found.items()}
    assert players == {name: player_on_a_page(key) for name, key in keys.items()}
    assert [name for name in keys if players[name]] == list(keys)[:4]
    assert web.run(identify('"nul\\000"', "")) == [None, None]
