"""Bee-Careful on Nectar Cup, through the public routes and socket."""

from collections.abc import Sequence
from typing import Any

import httpx
import msgspec
import psycopg

from benchmarks.delay_proxy import LOOPBACK
from benchmarks.load.link import PATIENCE_S, Link
from benchmarks.load.processes import Processes
from benchmarks.load.table import Table, until
from benchmarks.scratch_site import ScratchSite

# The relaxed pace keeps the referee from making a forced move for a client that is being held back.
TERMS = {"game": "bee-careful", "seats": ["me", "open"], "options": {"pace": "relaxed"}}
_MOVES_SQL = """
SELECT count(*) FROM matches_logentry WHERE match_id = ANY(%s) AND kind = 'acted' AND body ? 'id'
"""


class _Message(msgspec.Struct):
    type: str
    seq: int = 0
    status: str = ""
    turn: str | None = None
    legal: list[msgspec.Raw] = []
    n: Any = None
    code: str = ""
    message: str = ""


_decode = msgspec.json.Decoder(_Message).decode


class OurTable(Table):
    def __init__(self, match_id: str, urls: Sequence[str], tokens: Sequence[str]) -> None:
        super().__init__(match_id)
        self._tokens = tokens
        self._urls = [f"{url}/ws/matches/{match_id}/" for url in urls]
        self._asked: tuple[Link, _Message] | None = None

    async def connect(self) -> None:
        for url, token in zip(self._urls, self._tokens, strict=True):
            self.links.append(await Link.open(url, self._hear, token))
        await until(lambda: self._asked is not None and self.is_in_step)

    async def add_spectator(self) -> None:
        self.links.append(await Link.open(self._urls[0], self._hear))

    async def resign(self) -> None:
        self.links[0].send(b'{"type":"act","id":"end","action":{"type":"resign"}}')
        await until(lambda: self.is_over)

    def _send_move(self) -> None:
        assert self._asked
        link, state = self._asked
        action = state.legal[self.moves % len(state.legal)]
        move = {"type": "act", "id": f"move-{self.moves}", "turn": state.turn, "action": action}
        link.send(msgspec.json.encode(move))

    def _hear(self, link: Link, text: bytes) -> None:
        message = _decode(text)
        if message.type == "state":
            if message.legal:
                self._asked = link, message
            self.is_over |= message.status == "finished"
            self._saw(link, message.seq)
        elif message.type == "ack":
            self._await(message.seq)
        elif message.type == "ping":
            link.send(msgspec.json.encode({"type": "pong", "n": message.n}))
        elif message.code == "stale_turn" and not self.moves:
            self._send_move()  # The first turn ran out while the other tables were being seated.
        elif message.type == "refused":
            self.complaint = f"A move was refused: {message.message}"


class Ours(Processes):
    """With two web processes, each table's players are on different ones."""

    def __init__(self, site: ScratchSite) -> None:
        super().__init__(site.children, serving=site.children[: len(site.ports)])
        self._site = site
        self._urls = [f"ws://{LOOPBACK}:{port}" for port in (site.ports[0], site.ports[-1])]
        self._api = httpx.AsyncClient(
            base_url=f"http://{LOOPBACK}:{site.ports[0]}/api/v1/",
            timeout=PATIENCE_S,
            limits=httpx.Limits(max_keepalive_connections=0),
            trust_env=False,
        )
        self._tokens: dict[str, str] = {}

    async def open_table(self, number: int) -> OurTable:
        host, guest = [await self._token(f"{role} {number}") for role in ("Host", "Guest")]
        match = await self._post("matches/", host, TERMS)
        await self._post(f"matches/{match['id']}/join/", guest)
        return OurTable(match["id"], self._urls, [host, guest])

    async def logged_moves(self, tables: Sequence[OurTable]) -> int:
        async with await psycopg.AsyncConnection.connect(self._site.database_url) as database:
            cursor = await database.execute(_MOVES_SQL, [[table.match_id for table in tables]])
            return int((await cursor.fetchall())[0][0])

    async def close_table(self, table: OurTable) -> None:
        if not table.is_over:
            await table.resign()

    async def _token(self, name: str) -> str:
        if name not in self._tokens:
            self._tokens[name] = (await self._post("guests/", body={"name": name}))["token"]
        return self._tokens[name]

    async def _post(self, path: str, token: str = "", body: object = None) -> Any:
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        return (await self._api.post(path, json=body, headers=headers)).raise_for_status().json()
