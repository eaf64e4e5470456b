"""The processes of one server, which stand still while another is measured."""

import os
import signal
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import psutil

from config.launcher.children import Child


class Processes:
    def __init__(self, children: Sequence[Child], serving: Sequence[Child]) -> None:
        self._children = children
        self._serving = [psutil.Process(child.process.pid) for child in serving]

    def cpu_s(self) -> float:
        return sum(sum(process.cpu_times()[:2]) for process in self._serving)

    @contextmanager
    def frozen(self) -> Iterator[None]:
        self._signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self._signal(signal.SIGCONT)

    @contextmanager
    def awake(self) -> Iterator[None]:
        self._signal(signal.SIGCONT)
        try:
            yield
        finally:
            self._signal(signal.SIGSTOP)

    def _signal(self, number: signal.Signals) -> None:
        for child in self._children:
            os.killpg(child.process.pid, number)
