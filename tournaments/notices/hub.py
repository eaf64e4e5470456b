"""One web process's use of Redis pub/sub: one subscription a topic, however many listen."""

import asyncio
from collections.abc import Callable

import msgspec
import redis.asyncio as redis
from django.conf import settings
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from tournaments.core.background import Service
from tournaments.core.nudges import TRACE_LASTS_MS

Listener = Callable[[bytes | None], None]
"""Is given None when a subscription begins or is renewed: it may have missed something."""

BACKLOG = 10_000

# Reading a message back costs more than sending it, and most topics have no listener but their
# sender. Each message comes with the number of its topic's subscriptions that are the sender's.
_PUBLISH_LUA = """
for _, message in ipairs(cmsgpack.unpack(ARGV[1])) do
    local topic, payload, own = unpack(message)
    if redis.call('PUBSUB', 'NUMSUB', topic)[2] > own then
        redis.call('PUBLISH', topic, payload)
    end
end
"""


class Hub(Service):
    """No call waits for Redis, and no message is certain to arrive."""

    def __init__(self) -> None:
        super().__init__()
        self._redis = redis.Redis.from_url(
            settings.REDIS_URL,
            socket_timeout=settings.REDIS_TIMEOUT_S,
            socket_connect_timeout=settings.REDIS_TIMEOUT_S,
            retry=Retry(NoBackoff(), 0),
        )
        self._listeners: dict[str, set[Listener]] = {}
        self._subscribed: set[str] = set()
        self._changed: set[str] = set()
        self._has_changes = asyncio.Event()
        self._outgoing: list[tuple[str, str]] = []
        self._questions: list[tuple[str, Callable[[int], None]]] = []

    async def start(self) -> None:
        self.repeat(self._stay_subscribed, every_s=0.5).set()
        self._has_outgoing = self.repeat(self._send, every_s=60)
        self._has_questions = self.repeat(self._look_for_traces, every_s=60)

    async def __aexit__(self, *exception: object) -> None:
        await super().__aexit__(*exception)
        await self._redis.aclose()

    def listen(self, topic: str, listener: Listener) -> None:
        if topic not in self._listeners:
            self._note_change(topic)
        self._listeners.setdefault(topic, set()).add(listener)

    def forget(self, topic: str, listener: Listener) -> None:
        self._listeners[topic].discard(listener)
        if not self._listeners[topic]:
            del self._listeners[topic]
            self._note_change(topic)

    def publish(self, topic: str, payload: bytes) -> None:
        """For the other processes, though this one's listeners may hear it too. It is UTF-8."""
        if len(self._outgoing) < BACKLOG:
            self._outgoing.append((topic, payload.decode()))
        self._has_outgoing.set()

    def ask_age(self, topic: str, answer: Callable[[int], None]) -> None:
        """`answer` is given the milliseconds since the last broadcast, if its trace is left."""
        if len(self._questions) < BACKLOG:
            self._questions.append((topic, answer))
        self._has_questions.set()

    def _note_change(self, topic: str) -> None:
        self._changed.add(topic)
        self._has_changes.set()

    async def _send(self) -> None:
        batch, self._outgoing = self._outgoing, []
        messages = [(topic, payload, int(topic in self._subscribed)) for topic, payload in batch]
        await self._redis.eval(_PUBLISH_LUA, 0, msgspec.msgpack.encode(messages))

    async def _look_for_traces(self) -> None:
        batch, self._questions = self._questions, []
        async with self._redis.pipeline(transaction=False) as pipeline:
            for topic, _ in batch:
                pipeline.pttl(topic)
            times_left_ms = await pipeline.execute()
        for (_, answer), left_ms in zip(batch, times_left_ms, strict=True):
            if left_ms >= 0:
                answer(TRACE_LASTS_MS - left_ms)

    async def _stay_subscribed(self) -> None:
        async with self._redis.pubsub() as subscription:
            await subscription.connect()
            self._changed = set(self._listeners)
            self._has_changes.set()
            try:
                async with asyncio.TaskGroup() as group:
                    group.create_task(self._change_topics(subscription))
                    group.create_task(self._deliver(subscription))
            except ExceptionGroup as failures:
                raise failures.exceptions[0] from None
            finally:
                self._subscribed.clear()

    async def _change_topics(self, subscription: redis.client.PubSub) -> None:
        while True:
            await self._has_changes.wait()
            self._has_changes.clear()
            changed, self._changed = self._changed, set()
            if wanted := changed & self._listeners.keys():
                await subscription.subscribe(*wanted)
            if unwanted := changed - wanted:
                await subscription.unsubscribe(*unwanted)

    async def _deliver(self, subscription: redis.client.PubSub) -> None:
        while True:
            match await subscription.get_message(timeout=30):
                case {"type": "message", "channel": channel, "data": payload}:
                    self._tell(channel.decode(), payload)
                case {"type": "subscribe", "channel": channel}:
                    self._subscribed.add(channel.decode())
                    self._tell(channel.decode(), None)
                case {"type": "unsubscribe", "channel": channel}:
                    self._subscribed.discard(channel.decode())

    def _tell(self, topic: str, payload: bytes | None) -> None:
        for listener in list(self._listeners.get(topic, ())):
            listener(payload)
