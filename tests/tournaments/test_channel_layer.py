"""The layer keeps Channels' specification. A second layer stands for another process."""

import asyncio
import os
import signal
import subprocess
import sys
import uuid

import pytest
from asgiref.sync import async_to_sync
from channels.generic.websocket import AsyncJsonWebsocketConsumer
from channels.layers import get_channel_layer
from django.db import connection

from config.launcher.locks import wait_until
from tests.support.environment import TESTS
from tournaments.core import channel_layer, inboxes
from tournaments.core.channel_layer import CONNECTED, PubSubChannelLayer
from tournaments.core.nudges import task_sender
from tournaments.core.pubsub import PREFIX
from tournaments.core.redis_client import redis_client

PATIENCE_S = 30
EVERY_TYPE = {"type": "a.b", "all": [b"\0\xff", "Zoë", -(2**63), 0.5, {"x": None}, True]}


@pytest.fixture
def layer(services):
    return get_channel_layer()


@pytest.fixture(scope="module")
def other(services):
    return PubSubChannelLayer()


@pytest.fixture
def group():
    return uuid.uuid4().hex


@pytest.fixture
def run():
    with asyncio.Runner() as runner:
        yield lambda work: runner.run(asyncio.wait_for(work, PATIENCE_S))


async def member(layer, group):
    channel = await layer.new_channel()
    await layer.group_add(group, channel)
    return channel


def numbered(number):
    return {"type": "count", "n": number}


def test_each_member_gets_each_message_once_and_in_order(run, layer, other, group):
    members = [(one, run(member(one, group))) for one in (layer, layer, other)]
    run(layer.group_add(group, members[0][1]))
    sent = [EVERY_TYPE, {"type": "large", "text": "x" * 2**20}, *map(numbered, range(200))]
    for message in sent:
        run(layer.group_send(group, message))
    for one, channel in members:
        assert [run(one.receive(channel)) for _ in sent] == sent
    run(other.group_send(group, numbered(-1)))
    assert all(run(one.receive(channel)) == numbered(-1) for one, channel in members)


def test_a_channel_that_has_left_gets_only_what_is_sent_to_it(run, layer, other, group):
    channel = run(member(layer, group))
    for _ in range(2):
        run(layer.group_discard(group, channel))
    run(other.group_send(group, numbered(1)))
    run(other.send(channel, numbered(2)))
    assert run(layer.receive(channel)) == numbered(2)
    assert wait_until(lambda: not redis_client().pubsub_numsub(PREFIX + group)[0][1], PATIENCE_S)


def test_a_named_channel_gives_each_message_to_one_reader(run, layer, other, group):
    run(layer.group_add(group, name := f"named-{group}"))
    run(other.send(name, numbered(1)))
    run(other.group_send(group, numbered(2)))
    assert [run(one.receive(name)) for one in (other, layer)] == [numbered(1), numbered(2)]


def test_sync_code_needs_no_lasting_event_loop(layer, other, group):
    channel = async_to_sync(layer.new_channel)()
    async_to_sync(layer.group_add)(group, channel)
    async_to_sync(other.group_send)(group, EVERY_TYPE)
    assert async_to_sync(layer.receive)(channel) == EVERY_TYPE


def test_a_reader_that_gave_up_loses_no_message(run, layer, group):
    channel = run(member(layer, group))
    with pytest.raises(TimeoutError):
        run(asyncio.wait_for(layer.receive(channel), 0.001))
    assert channel not in layer._inboxes._readers
    run(layer.group_send(group, numbered(1)))
    assert run(layer.receive(channel)) == numbered(1)


def test_a_full_channel_refuses_and_old_messages_and_members_expire(
    run, services, group, monkeypatch
):
    now_s = 0
    for module in (channel_layer, inboxes):
        monkeypatch.setattr(module, "monotonic", lambda: now_s)
    layer = PubSubChannelLayer(capacity=1, expiry=60, group_expiry=100)
    channel, unread = run(member(layer, group)), run(member(layer, group))
    run(layer.send(channel, numbered(1)))
    run(layer.group_send(group, numbered(2)))
    with pytest.raises(layer.ChannelFull):
        run(layer.send(channel, numbered(3)))
    assert run(layer.receive(channel)) == numbered(1)

    run(layer.send(channel, numbered(4)))
    now_s = 100
    with pytest.raises(TimeoutError):
        run(asyncio.wait_for(layer.receive(channel), 0.001))
    run(layer.group_send(group, numbered(5)))
    run(layer.send(channel, numbered(6)))
    assert run(layer.receive(channel)) == numbered(6)
    run(layer.new_channel())
    assert (unread in layer._inboxes._unread, layer._groups) == (False, {})


@pytest.mark.parametrize("name", ["with space", "a:b", "x" * 100, ""])
def test_a_name_that_channels_forbids_is_refused(run, layer, name):
    for call in (layer.group_send(name, EVERY_TYPE), layer.send(name, EVERY_TYPE)):
        with pytest.raises(TypeError):
            run(call)


def test_redis_passes_on_only_what_another_process_would_hear(run, layer, other, group):
    def published():
        layer.pubsub.sender.wait_until_idle()
        return redis_client().info("commandstats")["cmdstat_publish"]["calls"]

    channel = run(member(layer, group))
    before = published()
    run(layer.group_send(group, numbered(1)))
    assert (published() - before, run(layer.receive(channel))) == (0, numbered(1))
    run(member(other, group))
    before = published()
    run(layer.group_send(group, numbered(2)))
    assert published() - before == 1


def test_while_redis_hangs_a_process_still_hears_itself(run, layer, group):
    channel = run(member(layer, group))
    redis_pid = redis_client().info()["process_id"]
    os.kill(redis_pid, signal.SIGSTOP)
    try:
        run(layer.group_send(group, numbered(1)))
        assert run(layer.receive(channel)) == numbered(1)
    finally:
        os.kill(redis_pid, signal.SIGCONT)


@pytest.mark.slow
def test_memberships_outlast_a_lost_connection_which_is_announced(run, layer, other, group):
    channel = run(member(layer, group))
    run(layer.group_add(CONNECTED, channel))
    redis_client().client_kill_filter(_type="pubsub")
    assert run(layer.receive(channel)) == {"type": CONNECTED}
    run(other.group_send(group, numbered(1)))
    assert run(layer.receive(channel)) == numbered(1)


def test_an_ordinary_consumer_works_on_it(run, transactional_db, other, group):
    class Echo(AsyncJsonWebsocketConsumer):
        groups = [group]

        async def count(self, message):
            await self.send_json(message["n"])

    async def converse():
        inward, outward = asyncio.Queue(), asyncio.Queue()
        serving = asyncio.create_task(Echo()({"type": "websocket"}, inward.get, outward.put))
        inward.put_nowait({"type": "websocket.connect"})
        await outward.get()
        await other.group_send(group, numbered(7))
        sent = await outward.get()
        inward.put_nowait({"type": "websocket.disconnect", "code": 1000})
        await serving
        return sent["text"]

    assert run(converse()) == "7"


ANSWERING = """
import django
django.setup()
from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer

def answer(group, who):
    layer = get_channel_layer()
    channel = async_to_sync(layer.new_channel)()
    async_to_sync(layer.group_add)(f"{group}.questions", channel)
    async_to_sync(layer.group_send)(group, {"type": "ready"})
    question = async_to_sync(layer.receive)(channel)
    async_to_sync(layer.group_send)(group, {**question, "who": who})
"""
SCRIPT = ANSWERING + "answer(GROUP, 'script')"
WORKER = f"""{ANSWERING}
from config.celery import app
app.task(name="answer")(answer)
async_to_sync(get_channel_layer().new_channel)()  # Its threads do not survive the fork.
app.worker_main(["worker", "--concurrency=1", "--queues=" + GROUP, "--without-mingle"])
"""


@pytest.mark.slow
@pytest.mark.parametrize(("who", "program"), [("script", SCRIPT), ("worker", WORKER)], ids="sw")
def test_a_web_process_talks_with_a_script_and_with_a_worker(web, group, who, program):
    layer = web.layer
    channel = web.run(member(layer, group))
    database = f"/{connection.settings_dict['NAME']}?"
    process = subprocess.Popen(
        [sys.executable, "-c", f"GROUP = {group!r}\n{program}"],
        cwd=TESTS.parent,
        env=os.environ
        | {"DATABASE_URL": os.environ["DATABASE_URL"].replace("/nectarcup?", database)},
    )
    try:
        if who == "worker":
            task_sender()._celery.send_task("answer", (group, who), queue=group)
        assert web.run(layer.receive(channel)) == {"type": "ready"}
        web.run(layer.group_send(f"{group}.questions", EVERY_TYPE))
        assert web.run(layer.receive(channel)) == {**EVERY_TYPE, "who": who}
    finally:
        process.terminate()
        process.wait(PATIENCE_S)
