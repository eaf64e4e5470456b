"""Whichever of PostgreSQL and Redis the operator has not supplied."""

import shutil
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path

from config.launcher import children
from config.launcher.children import Child
from config.launcher.errors import LaunchError
from config.launcher.folder import DataFolder
from config.launcher.locks import wait_until
from config.launcher.postgres import Postgres
from config.launcher.redis import Redis
from config.launcher.sockets import socket_folder

PATIENCE_S = 120
"""Recovery after a crash replays the write-ahead log, which takes a while on a slow disk."""


class Services:
    def __init__(
        self, folder: DataFolder, environment: Mapping[str, str], *, durable: bool = True
    ) -> None:
        self.folder = folder
        self.sockets = socket_folder(folder)
        both: list[Postgres | Redis] = [
            Postgres(folder, self.sockets, durable),
            Redis(folder, self.sockets),
        ]
        self.private = [service for service in both if not environment.get(service.variable)]

    @property
    def urls(self) -> dict[str, str]:
        """Known before anything runs."""
        return {service.variable: service.url for service in self.private}

    @property
    def cluster_elsewhere(self) -> Path | None:
        recorded = self.folder.recall("postgres").get("cluster")
        return Path(recorded) if recorded else None

    def answer(self) -> bool:
        return all(service.answers() for service in self.private)

    @contextmanager
    def owned(self) -> Iterator[None]:
        """Takes the data folder for this process alone, and clears up after a killed one."""
        with self.folder.lock("owner") as owner:
            if not owner.try_acquire():
                raise FolderInUse(
                    f"The data folder {self.folder.path} is in use by another Nectar Cup; "
                    "stop that one, or choose another with --data."
                )
            children.stop_leftovers(self.folder)
            try:
                yield
            finally:
                if self.sockets != self.folder.run:
                    shutil.rmtree(self.sockets, ignore_errors=True)

    @contextmanager
    def running(self) -> Iterator[list[Child]]:
        """The caller must own the folder."""
        socket_folder(self.folder)  # The last owner may have removed it since.
        started: list[Child] = []
        try:
            for service in self.private:
                started.append(Child(service.prepare(), self.folder))
            for service, child in zip(self.private, started, strict=True):
                _await_answer(service, child)
            yield started
        finally:
            children.stop(started)

    @contextmanager
    def borrowed(self) -> Iterator[None]:
        """Attaches to running services, or starts them for as long as anybody needs them."""
        deadline = time.monotonic() + PATIENCE_S
        with self.folder.lock("borrowers") as borrowers, ExitStack() as stack:
            while True:
                borrowers.acquire(shared=True)
                try:
                    stack.enter_context(self.owned())
                except FolderInUse:
                    # The owner may be starting, or may be stopping and about to give way.
                    if self.answer():
                        break
                    if time.monotonic() > deadline:
                        raise
                    borrowers.release()
                    time.sleep(0.1)
                else:
                    stack.enter_context(self.running())
                    # Those who attach meanwhile must not lose their database, so wait for them.
                    stack.callback(borrowers.acquire)
                    break
            yield


class FolderInUse(LaunchError):
    pass


def _await_answer(service: Postgres | Redis, child: Child) -> None:
    if not wait_until(lambda: child.has_ended or service.answers(), PATIENCE_S) or child.has_ended:
        raise LaunchError(
            f"{child.program.name} did not start (see {child.program.log}): {child.last_words()}"
        )
