"""A site of separate processes, in which this class stands in for Docker and for nothing more."""

import os
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import httpx
import psutil
import redis

from benchmarks.faults.compose import LOOPBACK, ROOT, command_of
from benchmarks.suite import Spoiled
from config.launcher import children
from config.launcher.children import Child, Program
from config.launcher.folder import DataFolder
from config.launcher.services import Services

WEB = ("web-1", "web-2")
WORKERS = {
    "worker-bots-1": "worker-bots",
    "worker-bots-2": "worker-bots",
    "worker-events": "worker-events",
    "worker-ratings": "worker-ratings",
}
"""Each with its service."""
EVERYTHING = ("postgres", "redis", *WEB, *WORKERS, "beat")
PATIENCE_S = 180
STOP_GRACE_S = 10
"""Docker's default, from SIGTERM to SIGKILL."""


class Cluster:
    def __init__(self, services: Services, ports: Sequence[int], clock_rate: float) -> None:
        self.ports = dict(zip(WEB, ports, strict=True))
        self.logs = services.folder.logs
        self.database_url = services.urls["DATABASE_URL"]
        self.redis = redis.Redis.from_url(services.urls["REDIS_URL"], socket_timeout=PATIENCE_S)
        self.http = httpx.Client(timeout=PATIENCE_S, trust_env=False)
        self.deaths: list[str] = []
        """Processes that ended although no fault had struck them."""
        self._folder = services.folder
        self._services = dict(zip(("postgres", "redis"), services.private, strict=True))
        self._running: dict[str, Child] = {}
        operators = ("NECTARCUP_", "DJANGO_", "EMAIL_URL")
        self._environment = {
            **{name: value for name, value in os.environ.items() if not name.startswith(operators)},
            **services.urls,
            "NECTARCUP_SECRET_KEY": services.folder.secret_key(),
            "NECTARCUP_SITE_URL": self.url_of(WEB[0]),
            "NECTARCUP_CLOCK_RATE": str(clock_rate),
            "OPENBLAS_NUM_THREADS": "1",
        }

    def url_of(self, web: str) -> str:
        return f"http://{LOOPBACK}:{self.ports[web]}"

    def start(self, *names: str) -> None:
        for name in names:
            self._running[name] = Child(self._program(name), self._folder)

    def stop(self, *names: str) -> None:
        children.stop([self._running.pop(name) for name in names])

    def kill(self, *names: str) -> None:
        """With all that they have forked, as when a container or its machine dies."""
        doomed = [self._running.pop(name) for name in names]
        for child in doomed:
            child.process.send_signal(signal.SIGSTOP)  # So that it forks no more.
        # PostgreSQL's backends leave their process group.
        forks = [fork for child in doomed for fork in _forks_of(child)]
        for fork in forks:
            with suppress(psutil.NoSuchProcess):
                fork.kill()
        for child in doomed:
            child.bury()
        self.wait_for("SIGKILL to take effect", lambda: not any(map(_is_alive, forks)))

    @contextmanager
    def frozen(self, name: str) -> Iterator[None]:
        process = self._running[name].process
        process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            process.send_signal(signal.SIGCONT)

    def run(self, command: Sequence[str]) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            command,
            cwd=ROOT,
            env=self._environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=PATIENCE_S,
            check=False,
        )

    def output_of(self, command: Sequence[str]) -> str:
        done = self.run(command)
        if done.returncode:
            raise Spoiled(f"{' '.join(command)} failed:\n{done.stdout}{done.stderr}")
        return done.stdout

    def wait_for(
        self, what: str, condition: Callable[[], object], patience_s: float | None = None
    ) -> None:
        """Meanwhile it applies the restart policy."""
        patience_s = patience_s or PATIENCE_S
        deadline = time.monotonic() + patience_s
        while not condition():
            if time.monotonic() > deadline:
                raise Spoiled(f"Waited {patience_s:.0f} s in vain for {what}.")
            time.sleep(0.1)
            for name in [name for name, child in self._running.items() if child.has_ended]:
                self.deaths.append(name)
                self._running.pop(name).bury()
                self.start(name)

    def let_pass(self, seconds: float) -> None:
        until = time.monotonic() + seconds
        self.wait_for("time to pass", lambda: time.monotonic() > until, float("inf"))

    def answers(self, name: str) -> bool:
        """Whether PostgreSQL, Redis or a web process is up, whatever else is down."""
        if name in self._services:
            return self._services[name].answers()
        return self.status_of(name, "/healthz") is not None

    def status_of(self, web: str, path: str, token: str = "") -> int | None:
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        with suppress(httpx.TransportError):
            return self.http.get(self.url_of(web) + path, headers=headers).status_code
        return None

    def every_worker_listens(self) -> bool:
        """One that has hung keeps its connection, but stops asking it for tasks every second."""
        clients = self.redis.client_list()
        asking = [one for one in clients if one["cmd"] == "brpop" and int(one["idle"]) <= 2]
        return len(asking) == len(WORKERS)

    def close(self) -> None:
        self.http.close()
        self.redis.close()
        self.kill(*self._running.keys() - {"postgres"})
        self.stop(*self._running)  # Killed, it would leave its shared memory behind.

    def _program(self, name: str) -> Program:
        if name in self._services:
            return self._services[name].prepare()
        service = WORKERS.get(name) or name.partition("-")[0]
        command = command_of(service, self.ports.get(name))
        log = self.logs / f"{name}.log"
        return Program(name, command, self._environment, grace_s=STOP_GRACE_S, log=log)


@contextmanager
def running_cluster(clock_rate: float, *, durable: bool = True) -> Iterator[Cluster]:
    with ExitStack() as stack:
        path = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="nectarcup-faults-")))
        path.chmod(0o711)  # Under root, PostgreSQL runs as another account.
        services = Services(DataFolder.open(path), {}, durable=durable)
        stack.enter_context(services.owned())
        ports = [stack.enter_context(_reserved_port()) for _ in WEB]
        cluster = Cluster(services, ports, clock_rate)
        stack.callback(cluster.close)
        cluster.start("postgres", "redis")
        cluster.wait_for("PostgreSQL and Redis", services.answer)
        cluster.output_of(command_of("migrate"))
        cluster.start(*WEB, *WORKERS, "beat")
        yield cluster


@contextmanager
def _reserved_port() -> Iterator[int]:
    """A server can listen on it, but no other program is given it while that server is down."""
    with socket.socket() as holder:
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind((LOOPBACK, 0))
        yield holder.getsockname()[1]


def _forks_of(child: Child) -> list[psutil.Process]:
    return [] if child.has_ended else psutil.Process(child.process.pid).children(recursive=True)


def _is_alive(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False
