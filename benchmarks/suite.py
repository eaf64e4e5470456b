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
    "across": Benchmark("benchmarks.load.across", 10, "the same, with opponents on two"),
    "latency": Benchmark("benchmarks.load.latency", 12, "move to opponent, at 100 moves a second"),
    "spectators": Benchmark("benchmarks.load.spectators", 10, "one move to 1,000 spectators"),
    "idle": Benchmark("benchmarks.load.idle", 30, "the memory of 10,000 idle sockets"),
    "opening": Benchmark("benchmarks.load.opening", 5, "1,000 match sockets opened at once"),
    "rush": Benchmark("benchmarks.load.rush", 10, "1,000 browsers called to their tables at once"),
    "hall": Benchmark("benchmarks.hall", 10, "300 guests join, check in and report their scores"),
    "bytes": Benchmark("benchmarks.first_visit", 3, "a first visit to a board, on the wire"),
    "bystander": Benchmark("benchmarks.bystander", 10, "pages and moves beside 16 costly tabs"),
    "pairing": Benchmark("benchmarks.pairing", 15, "a Swiss draw, against py4swiss"),
    "rounds": Benchmark("benchmarks.rounds", 10, "a result and a round, at 200 and 2,000 entrants"),
    "pages": Benchmark("benchmarks.pages", 10, "one person's pages, at 200 and 2,000 entrants"),
    "results": Benchmark("benchmarks.results", 10, "settling and rating a round of 2,000"),
    "rebuild": Benchmark("benchmarks.rebuild", 10, "ratings of 100,000 matches, against openskill"),
    "leaderboard": Benchmark("benchmarks.leaderboard", 5, "boards of 1,000 and 100,000 players"),
    "event": Benchmark("benchmarks.event", 20, "three rounds for 2,000 socket clients"),
    "faults": Benchmark("benchmarks.faults", 35, "an event of 64 while every part fails in turn"),
}
