"""A real `nectarcup up`, for tests that need web processes, workers and beat."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import textwrap
from contextlib import contextmanager
from pathlib import Path

import httpx
import psutil

from config.launcher.locks import wait_until
from tests.support.environment import TESTS, make_scratch_folder, without_operator_settings

NECTARCUP = (sys.executable, str(TESTS.parent / "manage.py"))
HOST = "nectar.test"
"""Browsers under test map it to loopback, but trust it no more than any plain HTTP host."""

PATIENCE_S = 180


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


class Site:
    """`with Site(data) as site:` starts it and waits until it is healthy. It can start again.

    `process_options` go to `subprocess`, to choose a user or a working directory.
    """

    def __init__(self, data, *options, environment=None, command=NECTARCUP, **process_options):
        self.data = Path(data)
        self.port = free_port()
        self.options = options
        self.environment = {**without_operator_settings(os.environ), **(environment or {})}
        self.command = command
        self.process_options = process_options
        self.process = None
        self._output = None

    @property
    def url(self):
        """For scripts."""
        return f"http://127.0.0.1:{self.port}"

    @property
    def socket_url(self):
        return f"ws://127.0.0.1:{self.port}"

    @property
    def browser_url(self):
        return f"http://{HOST}:{self.port}"

    @property
    def output(self):
        """All that the latest start has printed."""
        descriptor = self._output.fileno()
        return os.pread(descriptor, os.fstat(descriptor).st_size, 0).decode(errors="replace")

    def start(self):
        if self._output:
            self._output.close()
        self._output = tempfile.TemporaryFile("ab+")  # noqa: SIM115
        self.process = subprocess.Popen(
            [*self.command, "up", "--port", str(self.port), "--data", self.data, *self.options],
            env=self.environment,
            stdin=subprocess.DEVNULL,
            stdout=self._output,
            stderr=subprocess.STDOUT,
            start_new_session=True,
            **self.process_options,
        )
        self.await_output("Press Ctrl-C")

    def await_output(self, text):
        wait_until(lambda: text in self.output or self.process.poll() is not None, PATIENCE_S)
        assert text in self.output, f"The site never said {text!r}:\n{self.output}"

    def stop(self, number=signal.SIGINT):
        """Signals the process group, as a terminal does. Gives the exit status."""
        if self.process.poll() is None:
            os.killpg(self.process.pid, number)
        return self.process.wait(PATIENCE_S)

    def descendants(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def pid_of(self, child):
        """Of postgres, redis, web-1, worker-bots, worker-events, worker-ratings or beat."""
        return int((self.data / "run" / f"{child}.pid").read_text().split()[0])

    def client(self, token=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        return httpx.Client(base_url=self.url, headers=headers, timeout=30, trust_env=False)

    def run(self, *arguments):
        """Runs `nectarcup ARGUMENTS --data DATA`, whatever its exit status."""
        return subprocess.run(
            [*self.command, *arguments, "--data", self.data],
            env=self.environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=PATIENCE_S,
            check=False,
            **self.process_options,
        )

    def manage(self, *arguments):
        """Runs a management command that must succeed, and gives what it printed."""
        done = self.run(*arguments)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout.strip()

    def python(self, source):
        """Runs a snippet with Django set up on this site, and gives what it printed."""
        return self.manage("shell", "--no-imports", "-v0", "-c", textwrap.dedent(source))

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        if self.process:
            self.stop()
            self._output.close()
            self._output = None


@contextmanager
def scratch_folder():
    path = make_scratch_folder()
    try:
        yield path
    finally:
        shutil.rmtree(path)


@contextmanager
def running_site(*options, clock_rate=10, **environment):
    """A new site whose links use `HOST`. `options` are those of `up`."""
    with scratch_folder() as data:
        site = Site(data, *options)
        site.environment.update(
            {
                "NECTARCUP_SITE_URL": site.browser_url,
                "NECTARCUP_CLOCK_RATE": str(clock_rate),
                **environment,
            }
        )
        with site:
            yield site
