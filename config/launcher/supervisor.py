"""Starts a child again when it dies, more slowly each time if it keeps dying."""

import signal
import time
from collections.abc import Iterable
from dataclasses import dataclass

from config.launcher.children import Child
from config.launcher.console import ERRORS, say

STEADY_AFTER_S = 30
LONGEST_DELAY_S = 15


def next_delay_s(last_delay_s: float | None, lived_s: float) -> float:
    if last_delay_s is None or lived_s >= STEADY_AFTER_S:
        return 0
    return min(max(2 * last_delay_s, 0.5), LONGEST_DELAY_S)


def describe_end(child: Child) -> str:
    status = child.process.returncode
    if status < 0:
        return f"{child.program.name} was ended by signal {-status} ({signal.strsignal(-status)})"
    return f"{child.program.name} exited with status {status}"


@dataclass(slots=True)
class Ward:
    child: Child
    delay_s: float | None = None
    restart_at: float | None = None


class Supervisor:
    def __init__(self, children: Iterable[Child]) -> None:
        self._wards = [Ward(child) for child in children]

    def tend(self) -> None:
        now = time.monotonic()
        for ward in self._wards:
            child = ward.child
            if ward.restart_at is None and child.has_ended:
                child.bury()
                ward.delay_s = next_delay_s(ward.delay_s, now - child.started_at)
                ward.restart_at = now + ward.delay_s
                say(f"{describe_end(child)}; starting it again.", ERRORS)
            if ward.restart_at is not None and ward.restart_at <= now:
                ward.restart_at = None
                child.start()
