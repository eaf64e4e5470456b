"""Real web servers on threads of the test's process, so that a test can reach inside them."""

import asyncio
import json
import os
import socket
import threading
from contextlib import ExitStack, contextmanager
from functools import cache
from itertools import count
from time import monotonic
from unittest.mock import patch
from urllib.parse import urlsplit

import pytest
import uvicorn
from channels.layers import channel_layers
from django.db import connection
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from config.http_protocol import BoundedHead
from config.launcher.locks import wait_until
from config.socket_protocol import BoundedProtocol
from tournaments.players.tokens import issue_token

PATIENCE_S = 30


class Client:
    def __init__(self, connection):
        self.connection = connection
        self._unread = []

    def send(self, **message):
        self.connection.send(json.dumps(message))

    def next(self, *types, **fields):
        """The oldest unread message of one of these types and with these fields."""

        def fits(message):
            return message["type"] in types and fields.items() <= message.items()

        ends_s = monotonic() + PATIENCE_S  # In all, or pings would keep a failing test waiting.
        while not any(map(fits, self._unread)):
            self._unread.append(json.loads(self.connection.recv(ends_s - monotonic())))
        found = next(filter(fits, self._unread))
        self._unread.remove(found)
        return found

    def act(self, message):
        self.send(type="act", **message)
        return self.reply()

    def reply(self):
        return self.next("ack", "refused")

    def farewell(self):
        """The close frame that the server sends, with its `code` and `reason`."""
        with pytest.raises(ConnectionClosed) as closed:
            self.next("nothing")
        return closed.value.rcvd


@cache
def own_layer(_number):
    """So that processes hear each other only through Redis. Its threads last, so it is kept."""
    return channel_layers.make_backend("default")


class WebProcess:
    def __init__(self, clients, layer):
        from config.asgi import application

        self._clients, self.layer = clients, layer
        self._socket = socket.create_server(("127.0.0.1", 0))
        self.host = f"127.0.0.1:{self._socket.getsockname()[1]}"
        settings = uvicorn.Config(
            application, http=BoundedHead, ws=BoundedProtocol, lifespan="on", log_config=None
        )
        self._server = uvicorn.Server(settings)
        self._thread = threading.Thread(target=self._server.run, args=([self._socket],))
        with patch.dict(channel_layers.backends, default=layer):
            self._thread.start()
            assert wait_until(lambda: self._server.started, PATIENCE_S)
        self.services = self._server.lifespan.state
        self.connections = self._server.server_state.connections
        self.node = self.services["node"]

    def stop(self):
        self._server.should_exit = True
        self._thread.join()

    def hears(self, group):
        return group in self.layer.pubsub._confirmed

    def run(self, coroutine):
        """On the server's own event loop."""
        return asyncio.run_coroutine_threadsafe(coroutine, self.node._loop).result(PATIENCE_S)

    def open(self, path, player=None, **headers):
        if player:
            headers["Authorization"] = f"Bearer {issue_token(player)}"
        opening = connect(
            f"ws://{self.host}{path}", additional_headers=headers, proxy=None, max_queue=None
        )
        return Client(self._clients.enter_context(opening))

    def sit(self, table, seat=None):
        """A client that has been sent its first state, which it keeps as `first`."""
        client = self.open(f"/ws/matches/{table.id}/", table.players.get(seat))
        client.first = client.next("state")
        return client

    def tick(self, table):
        async def tick():
            await (await self.node.room(table.id)).tick()

        self.run(tick())


@contextmanager
def web_processes(monkeypatch):
    """Gives a function that starts one more."""
    # Without the pool of a real web process, a thread's lasting connection would outlive the test.
    monkeypatch.setitem(connection.settings_dict, "CONN_MAX_AGE", 0)
    monkeypatch.setenv("NECTARCUP_DATABASE_POOL", "0")
    # The process that a costly request starts must use the test's database too.
    name, url = connection.settings_dict["NAME"], os.environ["DATABASE_URL"]
    monkeypatch.setenv("DATABASE_URL", url.replace(f"{urlsplit(url).path}?", f"/{name}?"))
    numbers = count()
    with ExitStack() as servers, ExitStack() as clients:

        def start():
            process = WebProcess(clients, own_layer(next(numbers)))
            servers.callback(process.stop)
            return process

        yield start
