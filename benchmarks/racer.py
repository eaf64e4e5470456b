"""A scripted BeeSmart player that goes for the same tile as its rival in every round."""

import asyncio
import json
import uuid
from dataclasses import dataclass, field
from random import Random
from typing import Any

from websockets.asyncio.client import ClientConnection, connect

from benchmarks.delay_proxy import LOOPBACK

REACTION_MS = 800
REACTION_DEVIATION_MS = 100
PRIZE = {"type": "place", "tile": 0}
CONSOLATION = {"type": "place", "tile": 1}
PATIENCE_S = 60


class RaceSpoiled(Exception):
    """Something other than the race decided a round, so the figures would mean nothing."""


@dataclass(frozen=True, slots=True)
class Attempt:
    reaction_ms: float
    won: bool


@dataclass(slots=True)
class Racer:
    token: str
    port: int
    answers_pings: bool
    luck: Random
    attempts: list[Attempt] = field(default_factory=list)
    _turn: str | None = None
    _reaction_ms: float | None = None
    """Set from a roll until its count."""

    async def play(self, match_id: str, rounds: int) -> None:
        """Until the match ends, or there are `rounds` attempts over all of this racer's matches."""
        self._turn = None
        address = f"ws://{LOOPBACK}:{self.port}/ws/matches/{match_id}/"
        headers = {"Authorization": f"Bearer {self.token}"}
        async with (
            connect(address, additional_headers=headers, proxy=None, open_timeout=PATIENCE_S) as ws,
            asyncio.TaskGroup() as reactions,
        ):
            while True:
                message = json.loads(await asyncio.wait_for(ws.recv(), PATIENCE_S))
                if message["type"] == "ping" and self.answers_pings:
                    await ws.send(json.dumps({"type": "pong", "n": message["n"]}))
                elif message["type"] == "refused":
                    await self._on_refusal(ws, message)
                elif message["type"] == "state" and message["view"]:
                    self._note_count(message)
                    if message["result"]:
                        return
                    if move := self._choose(message, rounds):
                        reactions.create_task(self._send(ws, *move))

    def _choose(self, state: dict[str, Any], rounds: int) -> tuple[dict[str, Any], float] | None:
        """An action and the milliseconds before it, once for each turn."""
        if not state["legal"] or state["turn"] == self._turn:
            return None
        self._turn = state["turn"]
        if state["view"]["phase"] == "swapping":
            return {"type": "resign" if len(self.attempts) >= rounds else "pass"}, 0
        if state["view"]["lost"]:
            return CONSOLATION, 0
        self._reaction_ms = self.luck.gauss(REACTION_MS, REACTION_DEVIATION_MS)
        return PRIZE, self._reaction_ms

    def _note_count(self, state: dict[str, Any]) -> None:
        count = state["view"]["count"]
        if count is None or self._reaction_ms is None:
            return
        tiles = {award["seat"]: award["tile"] for award in count["awards"]}
        if sorted(tiles.values()) != [PRIZE["tile"], CONSOLATION["tile"]]:
            raise RaceSpoiled(f"A bee did not land in match {state['id']}.")
        self.attempts.append(Attempt(self._reaction_ms, tiles[state["seat"]] == PRIZE["tile"]))
        self._reaction_ms = None

    async def _on_refusal(self, ws: ClientConnection, refusal: dict[str, Any]) -> None:
        if refusal["code"] != "tile_taken":
            raise RaceSpoiled(f"A move was refused: {refusal['message']}")
        await self._send(ws, CONSOLATION, 0)

    async def _send(self, ws: ClientConnection, action: dict[str, Any], after_ms: float) -> None:
        message = {"type": "act", "id": uuid.uuid4().hex, "turn": self._turn, "action": action}
        await asyncio.sleep(after_ms / 1000)
        await ws.send(json.dumps(message))
