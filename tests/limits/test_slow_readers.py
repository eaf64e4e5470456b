"""A client that does not read costs a bounded amount, and not for long."""

import json
import os
import socket
import subprocess
from contextlib import ExitStack
from urllib.parse import urlsplit

import psutil
import pytest
from django.db import connection
from websockets.client import ClientProtocol
from websockets.frames import CloseCode, Frame, Opcode
from websockets.sync.client import connect
from websockets.uri import parse_uri

from config.launcher.locks import wait_until
from tests.support.matches import StoredTable
from tests.support.servers import PATIENCE_S, Client
from tests.support.site import NECTARCUP
from tournaments.core.broadcasts import broadcast
from tournaments.core.pubsub import PREFIX
from tournaments.core.redis_client import redis_client
from tournaments.matches import append
from tournaments.notices.sockets import TRY_AGAIN

MB = 1024 * 1024


class Deaf:
    """Opens a socket, and then reads only when it is told to."""

    def __init__(self, host, path):
        self.protocol = ClientProtocol(parse_uri(f"ws://{host}{path}"))
        self.socket = socket.socket()
        self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 32 * 1024)
        self.socket.settimeout(PATIENCE_S)
        self.socket.connect(("127.0.0.1", self.protocol.uri.port))
        self.protocol.send_request(self.protocol.connect())
        self.socket.sendall(b"".join(self.protocol.data_to_send()))
        self.read_until(lambda events: len(events) > 1)

    def read_until(self, is_enough):
        events = []
        while not is_enough(events):
            data = self.socket.recv(MB)
            assert data, "It was closed."
            self.protocol.receive_data(data)
            events += self.protocol.events_received()
        return events

    def send(self, opcode, data=b"", *, fin=True, times=1):
        self.socket.sendall(Frame(opcode, data, fin).serialize(mask=True) * times)


@pytest.fixture
def real_web(transactional_db):
    """`nectarcup web` as it is deployed, on this test's database."""
    url = os.environ["DATABASE_URL"]
    database = url.replace(f"{urlsplit(url).path}?", f"/{connection.settings_dict['NAME']}?")
    limits = {"NECTARCUP_LIMIT_UNSENT_MESSAGES": "50", "NECTARCUP_LIMIT_STALLED_SECONDS": "0"}
    with socket.create_server(("127.0.0.1", 0)) as listening:
        process = subprocess.Popen(
            [*NECTARCUP, "web", "--fd", str(listening.fileno())],
            env={**os.environ, "DATABASE_URL": database, **limits},
            pass_fds=[listening.fileno()],
        )
        try:
            yield psutil.Process(process.pid), f"127.0.0.1:{listening.getsockname()[1]}"
        finally:
            process.terminate()
            process.wait(PATIENCE_S)


@pytest.fixture
def deaf_client(web):
    """With the server's side of its connection."""
    deaf = Deaf(web.host, f"/ws/matches/{StoredTable().id}/")
    (served,) = web.connections
    with deaf.socket:
        yield deaf, served


def test_a_real_process_drops_who_stops_reading_and_serves_the_others(real_web):
    (process, host), table = real_web, StoredTable()
    path, group = f"/ws/matches/{table.id}/", append.group(table.id)
    with ExitStack() as stack:
        opening = connect(f"ws://{host}{path}", proxy=None, max_queue=None, open_timeout=120)
        reader = Client(stack.enter_context(opening))
        reader.next("state")
        deaf = Deaf(host, path)
        stack.enter_context(deaf.socket)
        topic = PREFIX + group
        assert wait_until(lambda: redis_client().pubsub_numsub(topic)[0][1], PATIENCE_S)

        before = process.memory_info().rss
        for number in range(600):  # 60 MB
            text = json.dumps({"type": "news", "n": number, "padding": "x" * 100_000})
            broadcast(group, append.relay_message(text))
            assert reader.next("news")["n"] == number
        assert process.memory_info().rss - before < 20 * MB

        deaf.read_until(lambda _: deaf.protocol.close_rcvd)
        assert deaf.protocol.close_rcvd.code == TRY_AGAIN

        reader.connection.send(" " * 16 * 1024)
        assert reader.reply()["code"] == "malformed"
        reader.connection.send(" " * (16 * 1024 + 1))
        assert reader.farewell().code == CloseCode.MESSAGE_TOO_BIG


def test_who_never_reads_again_is_cut_off(web, deaf_client, set_limits):
    set_limits(stalled_seconds=0.1)

    async def tell():
        for room in web.node.rooms.values():
            for _ in range(20):
                room.audience.tell("x" * MB)

    web.run(tell())
    assert wait_until(lambda: not web.connections, PATIENCE_S)


def test_pings_are_answered_but_their_answers_do_not_pile_up(deaf_client):
    deaf, served = deaf_client
    deaf.send(Opcode.PING, b"there?")
    deaf.read_until(lambda events: Frame(Opcode.PONG, b"there?") in events)

    served.transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    deaf.send(Opcode.PING, b"x" * 125, times=8000)
    deaf.send(Opcode.TEXT, b"the end", fin=False)
    assert wait_until(lambda: served.frames, PATIENCE_S)
    assert served.transport.get_write_buffer_size() < MB / 4


def test_empty_fragments_do_not_pile_up(deaf_client):
    deaf, served = deaf_client
    deaf.send(Opcode.TEXT, b"{", fin=False)
    deaf.send(Opcode.CONT, fin=False, times=100)
    deaf.send(Opcode.CONT, b"}", fin=False)
    assert wait_until(lambda: b"}" in served.frames, PATIENCE_S)
    assert served.frames == [b"{", b"}"]
    deaf.send(Opcode.CONT)
    deaf.read_until(lambda events: any(b"Give 'type'" in event.data for event in events))
