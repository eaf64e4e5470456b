"""Child processes that never outlive the launcher, however it ends.

Each child leads a process group and has two safeguards. A tether, a tiny shell, waits on a pipe
from the launcher and stops the group when the pipe closes, which SIGKILL cannot prevent. And the
group inherits a lock on its pid file, so the next launcher knows for certain whether a pid is
still that child, should the tether have been killed as well.
"""

import os
import signal
import subprocess
import time
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path

from config.launcher.accounts import Account, current_account
from config.launcher.folder import DataFolder
from config.launcher.locks import Lock, wait_until

PACKAGES = Path(__file__).parents[2]
"""Children start here. Python and Celery import from the working directory first, and in the
operator's any folder named `config` would hide ours."""

TETHER = """
read -r _
kill -s "$2" "$1"
for _ in 1 2 3 4 5; do kill -s 0 -- "-$1" || exit; sleep 1; done
kill -s KILL -- "-$1"
"""


@dataclass(frozen=True, slots=True)
class Program:
    name: str
    command: Sequence[str]
    environment: Mapping[str, str]
    stop_signal: signal.Signals = signal.SIGTERM
    grace_s: float = 5
    log: Path | None = None
    """Without one, the child writes where the launcher does."""
    quiet: bool = False
    """Drops standard output, and keeps standard error."""
    account: Account = field(default_factory=current_account)
    descriptors: tuple[int, ...] = ()


class Child:
    def __init__(self, program: Program, folder: DataFolder) -> None:
        self.program = program
        self.pid_file = folder.run / f"{program.name}.pid"
        self.start()

    def start(self) -> None:
        program = self.program
        _reclaim(self.pid_file)
        with Lock(self.pid_file) as lock, ExitStack() as stack:
            lock.acquire()
            log = stack.enter_context(program.log.open("ab")) if program.log else None
            self.process = subprocess.Popen(
                program.command,
                env=program.environment,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL if program.quiet else log,
                stderr=log,
                pass_fds=(lock.descriptor, *program.descriptors),
                start_new_session=True,
                umask=0o077,
                **{"cwd": PACKAGES, **program.account.switch()},
            )
            self.started_at = time.monotonic()
            pid, stop = str(self.process.pid), program.stop_signal.name.removeprefix("SIG")
            self._tether = subprocess.Popen(
                ["/bin/sh", "-c", TETHER, "tether", pid, stop],
                env={"PATH": os.defpath},
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
            self.pid_file.write_text(f"{pid} {program.stop_signal.value}\n")

    @property
    def has_ended(self) -> bool:
        return self.process.poll() is not None

    def bury(self) -> None:
        """Ends whatever is left of the group, such as the pool of a worker that was killed."""
        if self._tether.returncode is not None:
            return
        _signal_group(self.process.pid, signal.SIGKILL)
        self.process.wait()
        self._tether.kill()
        self._tether.communicate()

    def last_words(self) -> str:
        log = self.program.log
        lines = log.read_text(errors="replace").strip().splitlines() if log else []
        return " ".join(lines[-3:])


def stop(children: Iterable[Child]) -> None:
    """Asks all to stop at once, and kills those that take longer than their grace."""
    stopping = list(children)
    asked_at = time.monotonic()
    for child in stopping:
        child.process.send_signal(child.program.stop_signal)
    for child in stopping:
        with suppress(subprocess.TimeoutExpired):
            child.process.wait(max(0, asked_at + child.program.grace_s - time.monotonic()))
        child.bury()


def stop_leftovers(folder: DataFolder) -> None:
    """Stops the children of an earlier launcher. The caller must own the folder."""
    for pid_file in sorted(folder.run.glob("*.pid"), reverse=True):
        _reclaim(pid_file)


def _reclaim(pid_file: Path) -> None:
    with Lock(pid_file) as lock:
        if not lock.try_acquire() and (recorded := pid_file.read_text().split()):
            pid, stop_signal = map(int, recorded)
            _signal_group(pid, stop_signal)
            if not wait_until(lock.try_acquire, timeout_s=5):
                _signal_group(pid, signal.SIGKILL)
                wait_until(lock.try_acquire, timeout_s=5)
        pid_file.unlink()


def _signal_group(leader: int, number: int) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(leader, number)
