"""The Python processes that make up a running site."""

import os
import subprocess
import sys
from collections.abc import Mapping
from dataclasses import dataclass

from config.launcher.children import PACKAGES, Program
from config.launcher.errors import LaunchError

PYTHON = (sys.executable, "-m")
CELERY = (*PYTHON, "celery", "--quiet", "--app=config.celery")


@dataclass(frozen=True, slots=True)
class Processes:
    settings: Mapping[str, str]

    @property
    def environment(self) -> dict[str, str]:
        return {
            "DJANGO_SETTINGS_MODULE": "config.settings",
            **self.settings,
            "PYTHONUNBUFFERED": "1",
            # NumPy would otherwise start a thread per core in every process, to no use.
            "OPENBLAS_NUM_THREADS": "1",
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
        command = (*PYTHON, "config.launcher.web", str(descriptor))
        return [
            Program(f"web-{number}", command, self.environment, descriptors=(descriptor,))
            for number in range(1, count + 1)
        ]

    def workers(self) -> list[Program]:
        """A worker for each queue, so that a rating rebuild never delays a move."""
        pools = {"bots": max(2, min(os.cpu_count() or 1, 4)), "events": 2, "ratings": 1}
        return [self._worker(queue, size) for queue, size in pools.items()]

    def beat(self) -> Program:
        # Due work is kept in the database, so the schedule needs no file that a crash could spoil.
        command = (*CELERY, "beat", "--scheduler=celery.beat:Scheduler", "--loglevel=warning")
        return Program("beat", command, self.environment, grace_s=1)

    def demo(self) -> Program:
        return Program("demo", (*PYTHON, "django", "seed_demo"), self.environment, grace_s=1)

    def _worker(self, queue: str, size: int) -> Program:
        options = (f"--queues={queue}", f"--hostname={queue}@%h", f"--concurrency={size}")
        alone = ("--without-gossip", "--without-mingle", "--without-heartbeat")
        command = (*CELERY, "worker", *options, *alone, "--loglevel=warning")
        environment = {
            **self.environment,
            # Migrating has just run the checks, which import every page of the site.
            "CELERY_SKIP_CHECKS": "1",
            # Celery's warning about root concerns pickle, which is never accepted here.
            "C_FORCE_ROOT": "1",
            "PYTHONWARNINGS": "ignore:You're running the worker with superuser privileges",
        }
        return Program(f"worker-{queue}", command, environment, quiet=True)
