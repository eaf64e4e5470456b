"""A throwaway site, started as `nectarcup up` starts one, but with a port for each web process."""

import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

import httpx

from config.launcher import children
from config.launcher.children import Child
from config.launcher.environment import site_environment
from config.launcher.errors import LaunchError
from config.launcher.folder import DataFolder
from config.launcher.locks import wait_until
from config.launcher.network import listen
from config.launcher.processes import Processes
from config.launcher.services import PATIENCE_S, Services


@dataclass(frozen=True, slots=True)
class ScratchSite:
    ports: list[int]
    """On loopback."""
    children: list[Child]
    """The web processes, then the workers and beat."""
    folder: DataFolder
    environment: dict[str, str]

    @property
    def database_url(self) -> str:
        return self.environment["DATABASE_URL"]


@contextmanager
def scratch_services() -> Iterator[Services]:
    """A PostgreSQL and a Redis of their own, which are deleted afterwards."""
    with tempfile.TemporaryDirectory(prefix="nectarcup-bench-") as folder:
        path = Path(folder)
        path.chmod(0o711)  # Under root, PostgreSQL runs as another account.
        services = Services(DataFolder.open(path), {})
        with services.owned(), services.running():
            yield services


@contextmanager
def scratch_site(web_processes: int, log: Path | None = None) -> Iterator[ScratchSite]:
    """It has its own PostgreSQL and Redis, and real time. Without `log` it writes where we do."""
    with ExitStack() as stack:
        services = stack.enter_context(scratch_services())
        listeners = [listen(None, 0, lan=False) for _ in range(web_processes)]
        for listener in listeners:
            stack.enter_context(listener.socket)
        settings = {
            "NECTARCUP_SITE_URL": listeners[0].url,
            "NECTARCUP_ALLOWED_HOSTS": ",".join(listeners[0].hosts),
            "NECTARCUP_CLOCK_RATE": "1",
        }
        processes = Processes(site_environment(services) | settings)
        processes.prepare()
        # A program is named after its number, so each socket takes a different one.
        web = [
            processes.web(web_processes, listener.socket.fileno())[number]
            for number, listener in enumerate(listeners)
        ]
        started: list[Child] = []
        stack.callback(children.stop, started)
        for program in (*web, *processes.workers(), processes.beat()):
            # PostgreSQL then says whose each of its processes is.
            named = {**program.environment, "PGAPPNAME": program.name}
            started.append(Child(replace(program, log=log, environment=named), services.folder))

        if not wait_until(lambda: all(_is_healthy(each.url) for each in listeners), PATIENCE_S):
            raise LaunchError(f"The site did not start within {PATIENCE_S} s.")
        ports = [listener.own_address[1] for listener in listeners]
        yield ScratchSite(ports, started, services.folder, processes.environment)


def _is_healthy(url: str) -> bool:
    with suppress(httpx.TransportError):
        return httpx.get(f"{url}/healthz", trust_env=False).is_success
    return False
