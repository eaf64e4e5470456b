"""A person at an event: they wait on the personal socket, and play wherever it sends them."""

import asyncio
import time
from collections import defaultdict
from dataclasses import dataclass, field
from random import Random
from typing import Any

import msgspec

from benchmarks.load.link import Link

THINKING_S = (1, 3)
FORCED_THINKING_S = (0.5, 1.5)
FORCED_LEFT_ALONE = 0.5
"""The share of forced moves that are left to play themselves."""
CHOICES_MISSED = 0.01


class _Message(msgspec.Struct):
    type: str
    seq: int = 0
    status: str = ""
    turn: str | None = None
    legal: list[msgspec.Raw] = []
    id: Any = None
    n: Any = None
    match: str = ""
    message: str = ""


_decode = msgspec.json.Decoder(_Message).decode


@dataclass(slots=True)
class Notes:
    """What the players saw, by match. Times of day are in milliseconds since 1970."""

    called_at: dict[str, float] = field(default_factory=dict)
    seen_at: dict[str, dict[int, float]] = field(default_factory=lambda: defaultdict(dict))
    """By the entry's number, when the first of the players had it."""
    acks: dict[str, list[tuple[str, int]]] = field(default_factory=lambda: defaultdict(list))
    move_ms: list[float] = field(default_factory=list)
    unanswered: int = 0
    overtaken: int = 0
    """Moves that were refused because the cap or a deadline came first."""
    complaints: list[str] = field(default_factory=list)


class Entrant:
    def __init__(
        self, url: str, token: str, notes: Notes, errands: asyncio.TaskGroup, number: int
    ) -> None:
        self._url, self._token, self._notes, self._errands = url, token, notes, errands
        self._lots = Random(number)
        self._seats: dict[str, Seat] = {}

    async def arrive(self) -> None:
        self._link = await Link.open(f"{self._url}/notices/", self._hear, self._token)

    @property
    def is_connected(self) -> bool:
        return self._link.is_open and not any(seat.is_cut_off for seat in self._seats.values())

    def leave(self) -> None:
        self._link.close()

    def _hear(self, _link: Link, text: bytes) -> None:
        message = _decode(text)
        if message.type == "seated" and message.match not in self._seats:
            self._notes.called_at.setdefault(message.match, time.time() * 1000)
            seat = self._seats[message.match] = Seat(message.match, self._notes, self._lots)
            self._errands.create_task(seat.take(self._url, self._token))


class Seat:
    def __init__(self, match_id: str, notes: Notes, lots: Random) -> None:
        self._match_id, self._notes, self._lots = match_id, notes, lots
        self._link: Link | None = None
        self._turn: str | None = None
        """The one that this seat is being asked."""
        self._has_ended = False
        self._sent: dict[str, tuple[str, float]] = {}
        """Unanswered moves by id, each with its turn and when it left."""

    async def take(self, url: str, token: str) -> None:
        self._link = await Link.open(f"{url}/matches/{self._match_id}/", self._hear, token)

    @property
    def is_cut_off(self) -> bool:
        return bool(self._link and not self._link.is_open and not self._has_ended)

    def _hear(self, link: Link, text: bytes) -> None:
        message, notes = _decode(text), self._notes
        if message.type == "state":
            notes.seen_at[self._match_id].setdefault(message.seq, time.time() * 1000)
            self._has_ended = message.status in ("finished", "abandoned")
            self._consider(link, message)
        elif message.type == "ping":
            link.send(msgspec.json.encode({"type": "pong", "n": message.n}))
        elif message.type in ("ack", "refused"):
            turn, sent_s = self._sent.pop(message.id)
            notes.unanswered -= 1
            if message.type == "ack":
                notes.move_ms.append((time.perf_counter() - sent_s) * 1000)
                notes.acks[self._match_id].append((message.id, message.seq))
            elif turn != self._turn:
                notes.overtaken += 1
            else:
                notes.complaints.append(f"A move was refused: {message.message}")
        if self._has_ended and not self._sent:
            link.close()

    def _consider(self, link: Link, state: _Message) -> None:
        before, self._turn = self._turn, state.turn if state.legal else None
        if self._turn in (None, before):
            return
        is_forced, lots = len(state.legal) == 1, self._lots
        if lots.random() >= (FORCED_LEFT_ALONE if is_forced else CHOICES_MISSED):
            after_s = lots.uniform(*(FORCED_THINKING_S if is_forced else THINKING_S))
            action = lots.choice(state.legal)
            asyncio.get_running_loop().call_later(after_s, self._move, link, self._turn, action)

    def _move(self, link: Link, turn: str, action: msgspec.Raw) -> None:
        if turn == self._turn:
            move_id = f"move-{turn}"
            self._sent[move_id] = turn, time.perf_counter()
            self._notes.unanswered += 1
            move = {"type": "act", "id": move_id, "turn": turn, "action": action}
            link.send(msgspec.json.encode(move))
