"""`/ws/matches/ID/`. With `?spectate=1` or a token without `play`, a player only watches."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from random import Random
from typing import Any

import psycopg

from games.refusal import Refusal
from tournaments.core import clock, measures
from tournaments.core.async_database import for_each
from tournaments.matches import wire
from tournaments.matches.live.room import Room
from tournaments.matches.live.round_trip import RoundTrip
from tournaments.matches.reactions import REACTION_GAP_S, REACTIONS
from tournaments.matches.referee.commands import Act
from tournaments.matches.referee.state import Kind
from tournaments.notices.frames import malformed
from tournaments.notices.sockets import NOT_FOUND, Socket, encode
from tournaments.players.socket_identity import Identity

DATABASE_TRIES = 8
RETRY_S = 0.25
FIRST_PING_GAP_S = 1.0
LONGEST_PING_GAP_S = 10.0

MaySpectate = Callable[[dict[str, Any], int | None, str], Awaitable[bool]]
"""Given the scope, the player if any, and the match. The layers above know who may see an event."""

_OF_EVENTS = (Kind.EVENT, Kind.OVER_THE_BOARD)
_IS_LISTED_SQL = for_each("SELECT FROM matches_match WHERE id = %(id)s AND listed", id="text")
_scatter = Random().uniform


class MatchConsumer(Socket):
    def __init__(self, may_spectate: MaySpectate) -> None:
        super().__init__()
        self._may_spectate = may_spectate
        self.player_id: int | None = None
        self._room: Room | None = None
        self._round_trip = RoundTrip()
        self._pinger: asyncio.TimerHandle | None = None
        self._reacted_at_s = float("-inf")

    async def connect(self) -> None:
        # A screen that others can see shows no secrets, whoever is signed in behind it.
        identity = None if "spectate" in self.query else await self.identify()
        if not self.count_in(identity):
            return
        self.player_id = identity.player_id if identity and identity.may_play else None
        if room := await self.services["node"].room(self.scope["url_route"]["kwargs"]["match_id"]):
            await room.prepare_for(self.player_id)
        if not (room and await self._may_follow(room, identity)):
            self.drop(NOT_FOUND, "There is no such match.")
            return
        self._room = room
        self.start_listening(room.state.terms.clock_rate)
        room.admit(self)
        if self.player_id:
            self._ping()
        self._ping_later(FIRST_PING_GAP_S if self.player_id else LONGEST_PING_GAP_S)

    async def _may_follow(self, room: Room, identity: Identity | None) -> bool:
        """The players of a round, and the crowd at a public event, wait for no thread."""
        if room.state.seat_of(self.player_id) or room.state.terms.kind not in _OF_EVENTS:
            return True
        if await self.services["node"].database.fetch_batched(_IS_LISTED_SQL, id=room.match_id):
            return True
        identity = identity or await self.identify()
        player_id = identity.player_id if identity else None
        return await self._may_spectate(self.scope, player_id, room.match_id)

    def on_closed(self) -> None:
        if self._pinger:
            self._pinger.cancel()
        if self._room:
            self._room.dismiss(self)

    def _ping_later(self, gap_s: float) -> None:
        """At scattered times: pings sent to everyone at once would measure their own queue."""

        def ping() -> None:
            self._ping()
            self._ping_later(min(LONGEST_PING_GAP_S, gap_s * 1.5))

        self._pinger = asyncio.get_running_loop().call_later(gap_s * _scatter(0.5, 1), ping)

    def _ping(self) -> None:
        self.push(encode({"type": "ping", "n": self._round_trip.ask()}))

    async def handle(self, message: dict[str, Any]) -> None:
        assert self._room
        match message.get("type"):
            case "act":
                await self._act(self._room, message, clock.now_ms())
            case "pong":
                if self._round_trip.answer(message.get("n")):
                    self._ping()
            case "react":
                self._react(self._room, message.get("reaction"))
            case _:
                raise malformed("Give 'type': one of act, pong and react.")

    async def _act(self, room: Room, message: Any, arrived_at: int) -> None:
        if self.player_id is None:
            raise Refusal("not_seated", "You are watching. Sign in, or send a token that may play.")
        command = wire.read_act(message, self.player_id, arrived_at, self._round_trip.lowest_ms)
        for _ in range(DATABASE_TRIES):
            try:
                await room.submit(command, lambda seq: self._ack(command, seq))
                measures.move_latency.add(clock.now_ms() - arrived_at)
                return
            except psycopg.OperationalError:
                await asyncio.sleep(RETRY_S)
        # The move may have been committed, so a refusal could be a lie. A resend will tell.
        self.drop()

    def _ack(self, command: Act, seq: int) -> None:
        self.push(encode({"type": "ack", "id": command.id, "seq": seq}))

    def _react(self, room: Room, reaction: object) -> None:
        seat = room.state.seat_of(self.player_id)
        if seat is None:
            raise Refusal("not_seated", "Only the players can react.")
        if not isinstance(reaction, str) or reaction not in REACTIONS:
            raise malformed(f"Give 'reaction': one of {', '.join(REACTIONS)}.")
        if time.monotonic() - self._reacted_at_s < REACTION_GAP_S:
            raise Refusal("too_fast", "Wait a moment before your next reaction.")
        self._reacted_at_s = time.monotonic()
        room.relay(encode({"type": "reaction", "seat": seat, "reaction": reaction}))
