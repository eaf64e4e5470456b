"""The Python processes that make up a running site."""

import subprocess
import sys
from collections.abc import Mapping
from dataclasses import dataclass

from config.launcher.children import PACKAGES, Program
from config.launcher.errors import LaunchError
from workers.schedule import QUEUES

PYTHON = (sys.executable, "-m")
NECTARCUP = (*PYTHON, "config")


@dataclass(frozen=True, slots=True)
class Processes:
    settings: Mapping[str, str]

    @property
    def environment(self) -> dict[str, str]:
        return {
            "DJANGO_SETTINGS_MODULE": "config.settings",
            **self.settings,
            "PYTHONUNBUFFERED": "1",
        }

    def prepare(self) -> str:
        """Migrates the database. Gives the link that makes the first administrator, if needed."""
        done = subprocess.run(
            [*PYTHON, "config.launcher.prepare"],
            cwd=PACKAGES,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            check=False,
            start_new_session=True,
        )
        if done.returncode != 0:
            raise LaunchError(done.stderr.strip() or "Migrating the database was interrupted.")
        sys.stderr.write(done.stderr)
        return done.stdout.strip()

    def web(self, count: int, descriptor: int) -> list[Program]:
        """All share one socket, and visitors wait in its queue while one is restarted."""
        command = (*NECTARCUP, "web", f"--fd={descriptor}")
        return [
            Program(f"web-{number}", command, self.environment, descriptors=(descriptor,))
            for number in range(1, count + 1)
        ]

    def workers(self) -> list[Program]:
        """A worker for each queue, so that a rating rebuild never delays a move."""
        return [
            Program(f"worker-{queue}", (*NECTARCUP, "worker", queue), self.environment, quiet=True)
            for queue in QUEUES
        ]

    def beat(self) -> Program:
        return Program("beat", (*NECTARCUP, "beat"), self.environment, grace_s=1)

    def nightly(self) -> Program:
        return Program("nightly", (*NECTARCUP, "nightly"), self.environment, grace_s=2)

    def back_up_at_stop(self) -> None:
        """It says for itself how that went."""
        subprocess.run(
            [*NECTARCUP, "nightly", "--at-stop"],
            cwd=PACKAGES,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            check=False,
            start_new_session=True,
        )

    def demo(self) -> Program:
        return Program("demo", (*PYTHON, "django", "seed_demo"), self.environment, grace_s=1)
