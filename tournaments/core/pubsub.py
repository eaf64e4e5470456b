"""One process's use of Redis pub/sub, for the channel layer: one thread sends, and one reads."""

import asyncio
import logging
import secrets
import threading
import time
from collections.abc import Callable

from django.conf import settings
from msgspec import msgpack
from redis.client import PubSub

from tournaments.core.redis_client import BackgroundSender, redis_client

logger = logging.getLogger(__name__)

PREFIX = "layer:"

# Reading a message back costs more than sending it, and most topics have no listener but their
# sender. So a message comes with the number of its topic's subscriptions that are the sender's.
_SEND_LUA = """
local at = 0
for _, command in ipairs(cmsgpack.unpack(ARGV[1])) do
    local action, name, size, number = unpack(command)
    local message = string.sub(ARGV[2], at + 1, at + size)
    at = at + size
    if action == 'publish' and redis.call('PUBSUB', 'NUMSUB', name)[2] > number then
        redis.call('PUBLISH', name, message)
    elseif action == 'push' then
        redis.call('RPUSH', name, message)
        redis.call('LTRIM', name, -10000, -1)
        redis.call('PEXPIRE', name, number)
    elseif action == 'set' then
        redis.call('SET', name, message, 'PX', number)
    end
end
"""


def _send(commands: list[tuple[str, str, bytes, int]]) -> None:
    """The messages go end to end, since Redis's msgpack has no bytes, and each argument is slow."""
    sized = [(action, name, len(message), number) for action, name, message, number in commands]
    messages = b"".join(message for _, _, message, _ in commands)
    redis_client().eval(_SEND_LUA, 0, msgpack.encode(sized), messages)


class PubSubClient:
    """Its callbacks run on the reading thread. It never hears what it has published itself."""

    def __init__(
        self, on_message: Callable[[str, bytes], None], on_connect: Callable[[], None]
    ) -> None:
        self._on_message, self._on_connect = on_message, on_connect
        self.own_topic = f"{secrets.token_hex(8)}!"
        self.sender = BackgroundSender(_send)
        self._reader = threading.Thread(target=self._stay_connected, name="pubsub", daemon=True)
        self._lock = threading.Lock()
        self._wanted = {self.own_topic}
        self._changed: set[str] = set()
        self._confirmed: set[str] = set()

    def publish(self, topic: str, address: str, message: bytes) -> None:
        envelope = msgpack.encode((self.own_topic, address, message))
        self.sender.put(("publish", PREFIX + topic, envelope, int(topic in self._confirmed)))

    async def subscribe(self, topic: str) -> None:
        """If Redis is away this soon stops waiting, and the reader subscribes when it can."""
        with self._lock:
            if self._reader.ident is None:
                self._reader.start()
            if topic not in self._wanted:
                self._wanted.add(topic)
                self._note_change(topic)
        pause_s = 0.002
        while topic not in self._confirmed and pause_s < settings.REDIS_TIMEOUT_S:
            await asyncio.sleep(pause_s)
            pause_s *= 2

    def unsubscribe(self, topic: str) -> None:
        with self._lock:
            self._wanted.discard(topic)
            self._confirmed.discard(topic)
            self._note_change(topic)

    def _note_change(self, topic: str) -> None:
        if not self._changed:  # The reader is waiting for Redis, so it takes a message to wake it.
            envelope = msgpack.encode((self.own_topic, "", b""))
            self.sender.put(("publish", PREFIX + self.own_topic, envelope, 0))
        self._changed.add(topic)

    def _stay_connected(self) -> None:
        while True:
            try:
                with PubSub(redis_client().connection_pool) as subscription:
                    self._read(subscription)
            except Exception as error:
                if self._confirmed:
                    logger.warning("Broadcasts are lost until Redis is back: %r", error)
                self._confirmed.clear()
                time.sleep(0.5)

    def _read(self, subscription: PubSub) -> None:
        # Redis confirms them in order, so the last stands for them all.
        topics = [*self._wanted - {self.own_topic}, self.own_topic]
        subscription.subscribe(*(PREFIX + topic for topic in topics))
        while True:
            if self._changed:
                self._change_topics(subscription)
            match subscription.get_message(timeout=1):
                case {"type": "message", "data": envelope}:
                    sender, address, message = msgpack.decode(envelope)
                    if sender != self.own_topic:
                        self._on_message(address, message)
                case {"type": "subscribe", "channel": name}:
                    with self._lock:
                        topic = name.decode().removeprefix(PREFIX)
                        self._confirmed |= self._wanted & {topic}
                    if topic == self.own_topic:
                        self._on_connect()

    def _change_topics(self, subscription: PubSub) -> None:
        with self._lock:
            changed, self._changed = self._changed, set()
            added = changed & self._wanted
        if added:
            subscription.subscribe(*(PREFIX + topic for topic in added))
        if removed := changed - added:
            subscription.unsubscribe(*(PREFIX + topic for topic in removed))
