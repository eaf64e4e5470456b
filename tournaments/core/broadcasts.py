"""Tells the web processes that something has happened, through the channel layer's groups.

A lost broadcast only delays: what it announces is in a row that a poll will find.
"""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from channels.layers import get_channel_layer
from django.db import transaction

from tournaments.core.background import Service
from tournaments.core.batching import Batcher
from tournaments.core.channel_layer import CONNECTED, Message, PubSubChannelLayer

logger = logging.getLogger(__name__)

Listener = Callable[[Message | None], None]
"""Is given None when it begins to hear, and again if it may have missed something."""


def broadcast(group: str, message: Message, *, dated: bool = False) -> None:
    """Sends once the current transaction commits."""
    transaction.on_commit(
        lambda: get_channel_layer().group_send_nowait(group, message, dated=dated)
    )


@dataclass(slots=True)
class _Subscription:
    task: asyncio.Task[object]
    listeners: set[Listener] = field(default_factory=set)
    channel: str | None = None

    def tell(self, message: Message | None) -> None:
        for listener in list(self.listeners):
            try:
                listener(message)
            except Exception:
                logger.exception("%r failed", listener)


class Subscriptions(Service):
    """A web process has one channel in a group, however many of its sockets and rooms listen."""

    def __init__(self) -> None:
        super().__init__()
        self._layer: PubSubChannelLayer = get_channel_layer()
        self._groups: dict[str, _Subscription] = {}
        self._outgoing: list[tuple[str, Message]] = []
        self.ages_ms = Batcher[str, int | None](
            self, partial(asyncio.to_thread, self._layer.ages_ms)
        )

    async def start(self) -> None:
        self.listen(CONNECTED, self._on_connected)
        self.repeat(self._renew, every_s=self._layer.group_expiry / 2)

    def listen(self, group: str, listener: Listener) -> None:
        if group not in self._groups:
            self._groups[group] = _Subscription(self.spawn(self._follow(group)))
        self._groups[group].listeners.add(listener)
        if self._groups[group].channel:
            listener(None)

    def forget(self, group: str, listener: Listener) -> None:
        self._groups[group].listeners.discard(listener)
        if not self._groups[group].listeners:
            self._groups.pop(group).task.cancel()

    def count(self, group: str) -> int:
        return len(self._groups[group].listeners) if group in self._groups else 0

    def tell_other_processes(self, group: str, message: Message) -> None:
        """What one turn of the event loop has to tell wakes the layer's thread only once."""
        if not self._outgoing:
            asyncio.get_running_loop().call_soon(self._send_outgoing)
        self._outgoing.append((group, message))

    def _send_outgoing(self) -> None:
        outgoing, self._outgoing = self._outgoing, []
        for group, message in outgoing:
            own = self._groups.get(group)
            self._layer.group_send_nowait(group, message, skip=own.channel if own else None)

    async def _follow(self, group: str) -> None:
        subscription = self._groups[group]
        channel = subscription.channel = await self._layer.new_channel()
        try:
            await self._layer.group_add(group, channel)
            subscription.tell(None)
            while True:
                subscription.tell(await self._layer.receive(channel))
        finally:
            await self._layer.group_discard(group, channel)

    async def _renew(self) -> None:
        for group, subscription in list(self._groups.items()):
            if subscription.channel:
                await self._layer.group_add(group, subscription.channel)

    def _on_connected(self, message: Message | None) -> None:
        for subscription in list(self._groups.values()) if message else ():
            subscription.tell(None)
