"""The backend of `CHANNEL_LAYERS`: Redis pub/sub between processes, and memory within one.

A group is a topic, to which a process subscribes while it has a member. No sender waits for Redis,
and no message is certain to arrive. One layer serves all threads and event loops of its process.
"""

import os
import secrets
import threading
from collections.abc import Sequence
from time import monotonic
from typing import Any

import redis.asyncio
from channels import exceptions
from channels.layers import BaseChannelLayer, channel_layers
from django.conf import settings
from msgspec import msgpack

from tournaments.core.inboxes import Inboxes
from tournaments.core.pubsub import PubSubClient
from tournaments.core.redis_client import redis_client

Message = dict[str, Any]

CONNECTED = "layer.connected"
"""This group is told whenever its process connects to Redis, and so may have missed messages."""
DATE_LASTS_MS = 60_000

os.register_at_fork(after_in_child=lambda: channel_layers.backends.clear())  # Their threads end.


class PubSubChannelLayer(BaseChannelLayer):
    """A membership is kept by the process that added it, and ends with that process."""

    extensions = ["groups"]
    ChannelFull, MessageTooLarge = exceptions.ChannelFull, exceptions.MessageTooLarge

    def __init__(
        self, expiry: int = 60, group_expiry: int = 86_400, capacity: int = 10_000
    ) -> None:
        super().__init__(expiry, capacity)
        self.group_expiry = group_expiry
        connected = msgpack.encode({"type": CONNECTED})
        self.pubsub = PubSubClient(self._deliver, lambda: self._deliver(CONNECTED, connected))
        self._inboxes = Inboxes(capacity, expiry)
        self._lock = threading.Lock()
        self._groups: dict[str, dict[str, float]] = {}
        """Each member, with the time at which its membership expires."""
        self._swept_s = monotonic()

    async def new_channel(self, prefix: str = "") -> str:
        if monotonic() - self._swept_s >= self.expiry:
            await self._drop_expired()
        await self.pubsub.subscribe(self.pubsub.own_topic)
        return f"{self.pubsub.own_topic}{prefix}{secrets.token_hex(8)}"

    async def send(self, channel: str, message: Message) -> None:
        self.require_valid_channel_name(channel)
        if not self._put(channel, msgpack.encode(message)):
            raise self.ChannelFull(channel)

    async def receive(self, channel: str) -> Any:
        self.require_valid_channel_name(channel)
        if "!" in channel:
            return msgpack.decode(await self._inboxes.get(channel))
        async with redis.asyncio.Redis.from_url(settings.REDIS_URL, socket_timeout=None) as client:
            popped: Any = await client.blpop(f"channel:{channel}")
        return msgpack.decode(popped[1])

    async def group_add(self, group: str, channel: str) -> None:
        self.require_valid_group_name(group)
        self.require_valid_channel_name(channel)
        with self._lock:
            self._groups.setdefault(group, {})[channel] = monotonic() + self.group_expiry
        await self.pubsub.subscribe(group)

    async def group_discard(self, group: str, channel: str) -> None:
        with self._lock:
            if self._groups.get(group, {}).pop(channel, None) and not self._groups[group]:
                del self._groups[group]
                self.pubsub.unsubscribe(group)

    async def group_send(self, group: str, message: Message) -> None:
        self.group_send_nowait(group, message)

    def group_send_nowait(
        self, group: str, message: Message, *, skip: str | None = None, dated: bool = False
    ) -> None:
        """Needs no event loop. `skip` is a member to leave out, and `dated` is for `ages_ms`."""
        self.require_valid_group_name(group)
        encoded = msgpack.encode(message)
        if dated:
            self.pubsub.sender.put(("set", f"dated:{group}", b"", DATE_LASTS_MS))
        self.pubsub.publish(group, group, encoded)
        self._deliver(group, encoded, skip)

    def ages_ms(self, groups: Sequence[str]) -> list[int | None]:
        """How long ago each had a dated message, if it has had one lately. This waits for Redis."""
        pipeline = redis_client().pipeline(transaction=False)
        for group in groups:
            pipeline.pttl(f"dated:{group}")
        return [DATE_LASTS_MS - left if left >= 0 else None for left in pipeline.execute()]

    def _deliver(self, address: str, message: bytes, skip: str | None = None) -> None:
        """To a channel of this process, or to the members that a group has here."""
        if "!" in address:
            self._inboxes.put(address, message)
        for channel, expires_s in self._groups.get(address, {}).copy().items():
            if channel != skip and monotonic() < expires_s:
                self._put(channel, message)

    def _put(self, channel: str, message: bytes) -> bool:
        if channel.startswith(self.pubsub.own_topic):
            return self._inboxes.put(channel, message)
        if "!" in channel:
            self.pubsub.publish(self.non_local_name(channel), channel, message)
        else:  # Any process may read a named channel, and only one may get each message.
            self.pubsub.sender.put(("push", f"channel:{channel}", message, self.expiry * 1000))
        return True

    async def _drop_expired(self) -> None:
        self._swept_s = monotonic()
        self._inboxes.drop_expired()
        for group, members in self._groups.copy().items():
            for channel, expires_s in members.copy().items():
                if expires_s <= monotonic():
                    await self.group_discard(group, channel)
