"""Runs one drill on each server in turn."""

import argparse
import asyncio
from collections.abc import Callable, Coroutine, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any, TypeVar

import uvloop

from benchmarks.comparison import add_rounds, interleave
from benchmarks.load.ours import Ours
from benchmarks.load.peer import installed_peer, running_peer
from benchmarks.load.table import Server
from benchmarks.scratch_site import ScratchSite

Sample = TypeVar("Sample")
Drill = Callable[[Server], Coroutine[Any, Any, Sample]]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_rounds(parser)
    parser.add_argument("--alone", action="store_true", help="leave the peer out")


@contextmanager
def contenders(site: ScratchSite, alone: bool = False) -> Iterator[dict[str, Server]]:
    """All of them frozen, until they are woken."""
    with ExitStack() as stack:
        servers: dict[str, Any] = {"ours": Ours(site)}
        if not alone:
            packages = stack.enter_context(installed_peer())
            for name, durable in (("peer_postgres", True), ("peer_memory", False)):
                servers[name] = stack.enter_context(running_peer(packages, site, durable=durable))
        for server in servers.values():
            stack.enter_context(server.frozen())
        yield servers


def compare(
    entries: Mapping[str, tuple[Server, Drill[Sample]]], warm_up: Drill[object], rounds: int
) -> dict[str, list[Sample]]:
    """The warm-up gives Node's compiler its chance, and is not counted."""
    with asyncio.Runner(loop_factory=uvloop.new_event_loop) as runner:

        def run(server: Server, drill: Drill[Any]) -> Any:
            with server.awake():
                return runner.run(drill(server))

        for server in dict.fromkeys(server for server, _ in entries.values()):
            run(server, warm_up)
        return interleave({name: partial(run, *entry) for name, entry in entries.items()}, rounds)
