"""The benchmarks that `benchmarks/run` knows.

A benchmark is a module with `measure()`, which gives its figures as a JSON object, and
`describe(figures)`, which puts them in words. If it has `add_arguments(parser)`, `measure` takes
those options by name. It reports progress on standard error, and raises `Spoiled` if a check fails.
"""

from typing import NamedTuple


class Benchmark(NamedTuple):
    module: str
    most_minutes: int
    """It is stopped after this long."""
    summary: str


class Spoiled(Exception):
    """Something went wrong that would make the figures mean nothing."""


BENCHMARKS: dict[str, Benchmark] = {
    "moves": Benchmark("benchmarks.load.moves", 10, "moves a second on one web process"),
    "faults": Benchmark("benchmarks.faults", 25, "an event of 64 while every part fails in turn"),
}
