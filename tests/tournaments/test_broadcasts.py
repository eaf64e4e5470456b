import asyncio
import uuid

import pytest
from channels.layers import get_channel_layer
from django.db import transaction

from tournaments.core.broadcasts import Subscriptions, broadcast

PATIENCE_S = 30


def on_two_subscribers(story):
    async def tell():
        async with asyncio.timeout(PATIENCE_S), Subscriptions() as one, Subscriptions() as other:
            await story(one, other, uuid.uuid4().hex)

    asyncio.run(tell())


async def listening(subscriptions, group):
    heard = asyncio.Queue()
    subscriptions.listen(group, heard.put_nowait)
    assert await heard.get() is None
    return heard


def test_listeners_share_one_channel_and_do_not_hear_their_own_process(services):
    async def story(one, other, group):
        mine = await listening(one, group)
        theirs = [await listening(other, group) for _ in range(3)]
        assert len(get_channel_layer()._groups[group]) == 2
        one.tell_other_processes(group, {"type": "first"})
        other.tell_other_processes(group, {"type": "second"})
        assert [await heard.get() for heard in theirs] == [{"type": "first"}] * 3
        assert await mine.get() == {"type": "second"}

    on_two_subscribers(story)


def test_a_listener_that_fails_deafens_no_other(services):
    async def story(one, other, group):
        heard = await listening(one, group)
        one.listen(group, lambda message: message and message["missing"])
        for kind in ("first", "second"):
            other.tell_other_processes(group, {"type": kind})
            assert await heard.get() == {"type": kind}

    on_two_subscribers(story)


def test_the_last_listener_to_go_leaves_the_group(services):
    async def story(one, _other, group):
        one.forget(group, (await listening(one, group)).put_nowait)
        await asyncio.sleep(0)
        assert group not in get_channel_layer()._groups

    on_two_subscribers(story)


@pytest.mark.django_db
def test_only_what_is_committed_is_told(django_capture_on_commit_callbacks, monkeypatch):
    sent = []
    monkeypatch.setattr(
        get_channel_layer(), "group_send_nowait", lambda to, *_, **__: sent.append(to)
    )
    with django_capture_on_commit_callbacks(execute=True):
        broadcast("kept", {"type": "news"})
        with transaction.atomic():
            broadcast("undone", {"type": "news"})
            transaction.set_rollback(True)
        assert not sent
    assert sent == ["kept"]
