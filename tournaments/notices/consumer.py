"""`/ws/notices/`: a player's seats and notices, and word that a page's subject has changed."""

from collections.abc import Awaitable, Callable, Hashable, Sequence
from typing import Annotated, Any, Literal
from urllib.parse import parse_qs

import msgspec
import psycopg
from django.db import OperationalError

from tournaments.notices.delivery import Delivery, Letter
from tournaments.notices.frames import malformed
from tournaments.notices.hub import Hub
from tournaments.notices.outbox import page_topic
from tournaments.notices.sockets import BAD_TOKEN, TRY_AGAIN, Socket, encode
from tournaments.players.socket_identity import sends_token

MOST_SUBJECTS = 4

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
        self._topics: set[str] = set()
        self._sent: set[Hashable] = set()

    async def connect(self) -> None:
        self._hub: Hub = self.scope["state"]["hub"]
        self._postbox: Delivery = self.scope["state"]["delivery"]
        try:
            identity = await self.identify()
            topics = await self._watched_topics(identity.player_id if identity else None)
        except (psycopg.OperationalError, OperationalError):
            await self.accept()
            await self.close(TRY_AGAIN)
            return
        if identity is None and sends_token(self.scope):
            # Otherwise a program would wait for ever for a seat of which it cannot be told.
            await self.accept()
            await self.close(BAD_TOKEN, "This token is wrong, expired or revoked.")
            return
        await self.accept()
        if not self.count_in(identity):
            return
        self.start_listening()
        self._topics = topics
        for topic in self._topics:
            self._hub.listen(topic, self._changed)
            self._hub.ask_age(topic, self._changed_earlier)
        if identity:
            self._player_id, self._may_mark = identity.player_id, identity.may_play
            self._postbox.add(identity.player_id, self._read)

    async def handle(self, message: dict[str, Any]) -> None:
        if message.get("type") == "ping":
            # A page cannot see the protocol's pings, and must learn that its line is dead.
            self.push(encode({"type": "pong"}))
            return
        try:
            seen = msgspec.convert(message, Seen)
        except msgspec.ValidationError:
            raise malformed("Give 'type': seen, and 'id': the number of a notice.") from None
        if self._player_id and self._may_mark:
            await self._postbox.mark_seen(self._player_id, seen.id)

    def on_closed(self) -> None:
        for topic in self._topics:
            self._hub.forget(topic, self._changed)
        if self._player_id:
            self._postbox.remove(self._player_id, self._read)

    async def _watched_topics(self, player_id: int | None) -> set[str]:
        subjects = parse_qs(self.scope["query_string"].decode("latin-1")).get("watch", [])
        return {
            page_topic(subject)
            for subject in subjects[:MOST_SUBJECTS]
            if await self._may_watch(self.scope, player_id, subject)
        }

    def _changed(self, payload: bytes | None) -> None:
        if payload is not None:
            self.push(encode({"type": "changed"}))

    def _changed_earlier(self, ms_ago: int) -> None:
        """Only the page knows whether it was fetched before that."""
        self.push(encode({"type": "last_changed", "ms_ago": ms_ago}))

    def _read(self, letters: Sequence[Letter]) -> None:
        for letter in letters:
            if letter.key not in self._sent:
                self.push(encode(letter.message))
        self._sent = {letter.key for letter in letters}
