"""What a piece of work costs, in CPU time as well, which other programs disturb less."""

import os
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple, TypedDict

from benchmarks.comparison import Spread, in_words, ratio, spread


class Cost(NamedTuple):
    wall_ms: float
    python_ms: float
    postgres_ms: float = 0

    @property
    def cpu_ms(self) -> float:
        return self.python_ms + self.postgres_ms

    def __repr__(self) -> str:
        return f"{self.python_ms:,.1f} + {self.postgres_ms:,.1f} CPU ms in {self.wall_ms:,.1f} ms"


class Figure(TypedDict):
    wall: Spread
    cpu: Spread


def cost_of(work: Callable[[], object], backend_pid: int | None = None) -> Cost:
    """With the time of the PostgreSQL process that serves it, if one is named."""
    before = _readings(backend_pid)
    work()
    return Cost(*(now - then for now, then in zip(_readings(backend_pid), before, strict=True)))


def _readings(backend_pid: int | None) -> Cost:
    backend_ns = Path(f"/proc/{backend_pid}/schedstat").read_text().split()[0] if backend_pid else 0
    return Cost(time.perf_counter() * 1000, time.process_time() * 1000, int(backend_ns) / 1e6)


def mean_of(costs: Iterable[Cost]) -> Cost:
    return Cost(*(sum(column) / len(column) for column in zip(*costs, strict=True)))


def in_ms(costs: Sequence[Cost]) -> Figure:
    return Figure(
        wall=spread([cost.wall_ms for cost in costs]), cpu=spread([cost.cpu_ms for cost in costs])
    )


def times(above: Sequence[Cost], below: Sequence[Cost]) -> Figure:
    return Figure(
        wall=ratio([cost.wall_ms for cost in above], [cost.wall_ms for cost in below]),
        cpu=ratio([cost.cpu_ms for cost in above], [cost.cpu_ms for cost in below]),
    )


def both_in_words(figure: Figure, digits: int = 0) -> str:
    return f"CPU {in_words(figure['cpu'], digits)}, wall {in_words(figure['wall'], digits)}"


def load() -> float:
    """How many processes wanted each core, over the last minute."""
    return round(os.getloadavg()[0] / (os.cpu_count() or 1), 1)
