"""`/ws/notices/`: a player's seats and notices, and changes to what a page shows."""

import contextlib
import re
from collections.abc import Awaitable, Callable, Hashable, Sequence
from functools import partial
from typing import Annotated, Any, Literal

import msgspec
from redis import RedisError

from tournaments.core.broadcasts import Listener, Subscriptions
from tournaments.core.channel_layer import Message
from tournaments.notices.delivery import Delivery, PlayerMessage
from tournaments.notices.frames import malformed
from tournaments.notices.outbox import page_group
from tournaments.notices.sockets import BAD_TOKEN, Socket, encode
from tournaments.players.socket_identity import sends_token

MOST_SUBJECTS = 4
_SUBJECT = re.compile(r"[\w:-]{1,80}", re.ASCII)
"""With a full stop, a subject that nobody guards could name the group of one that is guarded."""

Guard = Callable[[dict[str, Any], int | None, str], Awaitable[bool]]
"""Is given the scope, the player and a subject, whose meaning only the layers above know."""


class Seen(msgspec.Struct):
    type: Literal["seen"]
    id: Annotated[int, msgspec.Meta(ge=1, lt=2**63 - 1)]


class NoticeConsumer(Socket):
    def __init__(self, may_watch: Guard) -> None:
        super().__init__()
        self._may_watch = may_watch
        self._player_id: int | None = None
        self._may_mark = False
        self._listeners: dict[str, Listener] = {}
        self._sent: set[Hashable] = set()

    async def connect(self) -> None:
        self._subscriptions: Subscriptions = self.services["subscriptions"]
        self._delivery: Delivery = self.services["delivery"]
        identity = await self.identify()
        if identity is None and sends_token(self.scope):
            # Otherwise a program would wait for ever for a seat of which it cannot be told.
            self.drop(BAD_TOKEN, "This token is wrong, expired or revoked.")
            return
        if not self.count_in(identity):
            return
        self.start_listening()
        player_id = identity.player_id if identity else None
        self._listeners = {
            page_group(subject): partial(self._hear, page_group(subject))
            for subject in self.query.get("watch", [])[:MOST_SUBJECTS]
            if _SUBJECT.fullmatch(subject) and await self._may_watch(self.scope, player_id, subject)
        }
        for group, listener in self._listeners.items():
            self._subscriptions.listen(group, listener)
        if identity:
            self._player_id, self._may_mark = player_id, identity.may_play
            self._delivery.add(identity.player_id, self._send_new)

    async def handle(self, message: dict[str, Any]) -> None:
        if message.get("type") == "ping":
            # A page cannot see the protocol's pings, and must learn that its connection is dead.
            self.push(encode({"type": "pong"}))
            return
        try:
            seen = msgspec.convert(message, Seen)
        except msgspec.ValidationError:
            raise malformed("Give 'type': seen, and 'id': the number of a notice.") from None
        if self._player_id and self._may_mark:
            await self._delivery.mark_seen(self._player_id, seen.id)

    def on_closed(self) -> None:
        while self._listeners:  # Each refers to this socket, and would keep it in memory.
            self._subscriptions.forget(*self._listeners.popitem())
        if self._player_id:
            self._delivery.remove(self._player_id, self._send_new)

    def _hear(self, group: str, message: Message | None) -> None:
        if message:
            self.push(encode({"type": "changed", "watchers": self._subscriptions.count(group)}))
        else:
            self._subscriptions.spawn(self._send_last_change(group))

    async def _send_last_change(self, group: str) -> None:
        """Only the page knows whether it was fetched before that."""
        with contextlib.suppress(RedisError):
            if (ms_ago := await self._subscriptions.ages_ms.ask(group)) is not None:
                watchers = self._subscriptions.count(group)
                self.push(encode({"type": "last_changed", "ms_ago": ms_ago, "watchers": watchers}))

    def _send_new(self, messages: Sequence[PlayerMessage]) -> None:
        for message in messages:
            if message.key not in self._sent:
                self.push(encode(message.body))
        self._sent = {message.key for message in messages}
