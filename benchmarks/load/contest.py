"""Runs one drill on each server in turn."""

import asyncio
from collections.abc import Callable, Coroutine, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any, TypeVar

import uvloop

from benchmarks.comparison import interleave
from benchmarks.load.ours import Ours
from benchmarks.load.peer import installed_peer, running_peer
from benchmarks.load.processes import Processes
from benchmarks.load.table import Server
from benchmarks.scratch_site import ScratchSite

Sample = TypeVar("Sample")
Drill = Callable[[Server], Coroutine[Any, Any, Sample]]


@contextmanager
def contenders(site: ScratchSite) -> Iterator[dict[str, Server]]:
    """All of them frozen, until they are woken."""
    with ExitStack() as stack:
        packages = stack.enter_context(installed_peer())
        ours = Ours(site)
        in_postgres = stack.enter_context(running_peer(packages, site, durable=True))
        in_memory = stack.enter_context(running_peer(packages, site, durable=False))
        server: Processes
        for server in (ours, in_postgres, in_memory):
            stack.enter_context(server.frozen())
        yield {"ours": ours, "peer_postgres": in_postgres, "peer_memory": in_memory}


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
