import asyncio
import uuid

from tournaments.notices.hub import Hub

PATIENCE_S = 30


async def listening(hub, topic):
    heard = asyncio.Queue()
    hub.listen(topic, heard.put_nowait)
    assert await heard.get() is None
    return heard


def on_two_hubs(story):
    async def tell():
        async with asyncio.timeout(PATIENCE_S), Hub() as sender, Hub() as other:
            await story(sender, other, uuid.uuid4().hex)

    asyncio.run(tell())


def test_another_process_hears_messages_in_order_whether_or_not_the_sender_listens(services):
    async def story(sender, other, topic):
        heard = await listening(other, topic)
        sender.publish(topic, "Zoë".encode())
        sender.publish(topic, b"second")
        assert [await heard.get(), await heard.get()] == ["Zoë".encode(), b"second"]
        await listening(sender, topic)
        sender.publish(topic, b"third")
        assert await heard.get() == b"third"

    on_two_hubs(story)


def test_what_only_its_sender_would_hear_is_not_sent(services):
    async def story(sender, other, topic):
        heard = await listening(sender, topic)
        heard_elsewhere = await listening(other, f"{topic}-receipt")
        sender.publish(topic, b"to nobody")
        sender.publish(f"{topic}-receipt", b"sent")
        await heard_elsewhere.get()
        other.publish(topic, b"from the other")
        assert await heard.get() == b"from the other"

    on_two_hubs(story)
