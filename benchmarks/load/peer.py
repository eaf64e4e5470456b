"""A game of counting on boardgame.io, through its lobby routes and its Socket.IO messages."""

import asyncio
import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import httpx
import msgspec
import psycopg
from psycopg.conninfo import conninfo_to_dict

from benchmarks.delay_proxy import LOOPBACK
from benchmarks.load.link import PATIENCE_S, Link
from benchmarks.load.processes import Processes
from benchmarks.load.table import Table, few_at_once, until
from benchmarks.scratch_site import ScratchSite
from config.launcher import children
from config.launcher.children import Child, Program
from config.launcher.errors import LaunchError
from config.launcher.network import listen

PACKAGES = ("boardgame.io@0.50.2", "bgio-postgres@1.0.16")
EVENT = b"42/counting,"


class _State(msgspec.Struct):
    number: int = msgspec.field(name="_stateID")


class _Sync(msgspec.Struct):
    state: _State
    log: list[dict[str, Any]]


class _Update(msgspec.Struct, array_like=True):
    event: str
    match_id: str
    state: _State


_decode_update = msgspec.json.Decoder(_Update).decode
_decode_sync = msgspec.json.Decoder(tuple[str, str, _Sync]).decode


class PeerTable(Table):
    def __init__(self, match_id: str, port: int, credentials: Sequence[str]) -> None:
        super().__init__(match_id)
        self._url = f"ws://{LOOPBACK}:{port}/socket.io/?EIO=4&transport=websocket"
        self._credentials = credentials
        self._log: list[dict[str, Any]] | None = None

    async def connect(self) -> None:
        for seat, credential in enumerate(self._credentials):
            self.links.append(await self._open(str(seat), credential))
        await until(lambda: self.is_in_step)

    async def add_spectator(self) -> None:
        self.links.append(await self._open(None, None))

    async def logged_moves(self) -> int:
        self._log = None
        self._emit(self.links[0], "sync", self.match_id, "0", self._credentials[0])
        await until(lambda: self._log is not None)
        log: list[dict[str, Any]] = self._log or []
        return sum(entry["action"]["type"] == "MAKE_MOVE" for entry in log)

    def _send_move(self) -> None:
        seat = self.moves % 2
        who = {"playerID": str(seat), "credentials": self._credentials[seat]}
        action = {"type": "MAKE_MOVE", "payload": {"type": "add", "args": [], **who}}
        self._emit(self.links[seat], "update", action, self.moves, self.match_id, str(seat))
        self._await(self.moves + 1)

    async def _open(self, seat: str | None, credential: str | None) -> Link:
        return await Link.open(self._url, partial(self._hear, seat, credential))

    def _emit(self, link: Link, *event: object) -> None:
        link.send(EVENT + msgspec.json.encode(event))

    def _hear(self, seat: str | None, credential: str | None, link: Link, text: bytes) -> None:
        if text.startswith(EVENT + b'["update"'):
            self._saw(link, _decode_update(text[len(EVENT) :]).state.number)
        elif text.startswith(EVENT + b'["sync"'):
            sync = _decode_sync(text[len(EVENT) :])[2]
            self._log = sync.log
            self._saw(link, sync.state.number)
        elif text == b"2":  # A ping.
            link.send(b"3")
        elif text.startswith(b"0"):  # The connection is open.
            link.send(b"40/counting,")
        elif text.startswith(b"40"):  # So is the game's namespace.
            self._emit(link, "sync", self.match_id, seat, credential)


class Peer(Processes):
    def __init__(self, child: Child, port: int) -> None:
        super().__init__([child], serving=[child])
        self._port = port
        self._api = httpx.AsyncClient(
            base_url=f"http://{LOOPBACK}:{port}/games/counting/",
            timeout=PATIENCE_S,
            limits=httpx.Limits(max_keepalive_connections=0),
            trust_env=False,
        )

    async def open_table(self, number: int) -> PeerTable:
        match_id = (await self._post("create", {"numPlayers": 2}))["matchID"]
        joined = [
            await self._post(f"{match_id}/join", {"playerID": seat, "playerName": f"P{seat}"})
            for seat in "01"
        ]
        return PeerTable(match_id, self._port, [each["playerCredentials"] for each in joined])

    async def logged_moves(self, tables: Sequence[PeerTable]) -> int:
        await asyncio.sleep(2)  # It saves a move after showing it, and tells nobody when.
        return sum(await few_at_once(table.logged_moves() for table in tables))

    async def close_table(self, table: PeerTable) -> None:
        """Its matches have no clocks, so one that is left costs nothing."""

    async def _post(self, path: str, body: object) -> Any:
        return (await self._api.post(path, json=body)).raise_for_status().json()


@contextmanager
def installed_peer() -> Iterator[Path]:
    """Gives the folder of its packages."""
    if not (shutil.which("npm") and shutil.which("node")):
        raise LaunchError("The peer needs Node.js and npm; install them.")
    with tempfile.TemporaryDirectory(prefix="nectarcup-peer-") as folder:
        options = ("--prefix", folder, "--silent", "--ignore-scripts", "--no-audit", "--no-fund")
        if subprocess.run(["npm", "install", *options, *PACKAGES], check=False).returncode:
            raise LaunchError("The peer could not be installed; this step needs the internet.")
        yield Path(folder, "node_modules")


@contextmanager
def running_peer(packages: Path, site: ScratchSite, *, durable: bool) -> Iterator[Peer]:
    """A durable one has a database of its own on the site's PostgreSQL."""
    listener = listen(None, 0, lan=False)
    descriptor = listener.socket.fileno()
    command = ["node", str(Path(__file__).with_suffix(".cjs")), str(descriptor)]
    if durable:
        with psycopg.connect(site.database_url, autocommit=True) as database:
            database.execute("CREATE DATABASE peer")
        command.append(str(conninfo_to_dict(site.database_url)["host"]))
    settings = {"PATH": os.environ["PATH"], "NODE_PATH": str(packages), "NODE_ENV": "production"}
    name = "peer-postgres" if durable else "peer-memory"
    program = Program(name, command, settings, quiet=True, descriptors=(descriptor,))
    with listener.socket:
        child = Child(program, site.folder)
        try:
            yield Peer(child, listener.own_address[1])
        finally:
            children.stop([child])
