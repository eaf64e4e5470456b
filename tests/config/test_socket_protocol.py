import gc
import weakref

import pytest

from config.http_protocol import BoundedHead
from config.launcher.locks import wait_until
from tests.support.matches import StoredTable
from tests.support.servers import PATIENCE_S


@pytest.fixture
def no_collector():
    gc.collect()
    gc.disable()
    yield
    gc.enable()


def count_http_protocols():
    return sum(type(one) is BoundedHead for one in gc.get_objects())


@pytest.mark.usefixtures("no_collector")
@pytest.mark.parametrize("kind", ["match", "notices"])
@pytest.mark.parametrize("is_polite", [True, False])
def test_a_closed_socket_is_freed_without_the_cycle_collector(kind, is_polite, web, time):
    table = StoredTable().start(time)
    path = f"/ws/matches/{table.id}/" if kind == "match" else "/ws/notices/"
    others = count_http_protocols()
    client = web.open(path, table.players[1])
    client.next("state", "seated")
    parts = [weakref.ref(part) for one in web.connections for part in (one, one.conn)]
    assert len(parts) == 2
    if is_polite:
        client.connection.close()
    else:
        client.connection.socket.sendall(b"\xff\xff no frame")
    assert wait_until(lambda: not any(part() for part in parts), PATIENCE_S)
    assert count_http_protocols() <= others
