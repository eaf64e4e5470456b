"""A scripted player at one table, who reconnects and resends as the API's manual says."""

import asyncio
import time
import uuid
from contextlib import aclosing
from dataclasses import dataclass, field
from random import Random

from benchmarks.faults.reconnecting_socket import Message, ReconnectingSocket

THINKING_S = (0.2, 0.6)
FLURRY_THINKING_S = (0.01, 0.05)
ENDINGS = ("finished", "abandoned")


@dataclass(slots=True)
class Orders:
    """How the players are to play just now."""

    flurry_until_s: float = 0
    """On the monotonic clock. Until then they hardly think."""
    resign_at: set[str] = field(default_factory=set)
    resign_everywhere: bool = False


class Client:
    def __init__(
        self, match_id: str, connection: ReconnectingSocket, orders: Orders, luck: Random
    ) -> None:
        self.match_id, self.connection = match_id, connection
        self._orders, self._luck = orders, luck
        self.state: Message | None = None
        self.is_current = False
        """Whether `state` came over the connection that is open, or is the last."""
        self.acks: list[tuple[str, int]] = []
        """Each id and number, as often as it was acknowledged."""
        self.disowned: list[str] = []
        """Ids that were refused after they had been acknowledged."""
        self.resent = 0
        """Moves that had no answer when their connection was lost."""
        self._unanswered: Message | None = None
        self._acknowledged: Message | None = None

    @property
    def has_ended(self) -> bool:
        return self.state is not None and self.state["status"] in ENDINGS

    @property
    def seen_seq(self) -> int:
        """0 while it is cut off."""
        is_live = self.is_current and (self.connection.port or self.has_ended)
        return self.state["seq"] if self.state and is_live else 0

    async def play(self) -> None:
        async with asyncio.TaskGroup() as group, aclosing(self.connection.messages()) as messages:
            mover = group.create_task(self._keep_moving())
            async for message in messages:
                await self._take(message)
                if self.has_ended and not self._unanswered:
                    break
            mover.cancel()

    async def _take(self, message: Message) -> None:
        match message["type"]:
            case "connected":
                self.is_current = False
                self.resent += self._unanswered is not None
                # The first as if its `ack` had been lost, which a fault brings about too seldom.
                for move in filter(None, (self._acknowledged, self._unanswered)):
                    await self.connection.send(move)
            case "ping":
                await self.connection.send({"type": "pong", "n": message["n"]})
            case "state" if not self.state or message["seq"] >= self.state["seq"]:
                self.state, self.is_current = message, True
            case "ack":
                self.acks.append((message["id"], message["seq"]))
                if self._unanswered and self._unanswered["id"] == message["id"]:
                    self._acknowledged, self._unanswered = self._unanswered, None
            case "refused" if self._unanswered and self._unanswered["id"] == message["id"]:
                self._unanswered = None
            case "refused" if any(message["id"] == known for known, _ in self.acks):
                self.disowned.append(message["id"])

    async def _keep_moving(self) -> None:
        while True:
            in_a_flurry = time.monotonic() < self._orders.flurry_until_s
            await asyncio.sleep(
                self._luck.uniform(*(FLURRY_THINKING_S if in_a_flurry else THINKING_S))
            )
            if self.state and not self._unanswered and (action := self._choose(self.state)):
                move = {"id": uuid.uuid4().hex, "turn": self.state["turn"], "action": action}
                self._unanswered = {"type": "act", **move}
                await self.connection.send(self._unanswered)

    def _choose(self, state: Message) -> Message | None:
        orders = self._orders
        if state["view"] is None or self.has_ended:
            return None
        first_person = next(seat["seat"] for seat in state["seats"] if not seat["bot_level"])
        must_end = orders.resign_everywhere or self.match_id in orders.resign_at
        if must_end and state["seat"] == first_person:
            return {"type": "resign"}
        is_answered = self._acknowledged and self._acknowledged["turn"] == state["turn"]
        return self._luck.choice(state["legal"]) if state["legal"] and not is_answered else None
