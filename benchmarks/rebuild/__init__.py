"""Rebuilding a pool's ratings, against openskill alone on the same matches."""

import re
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from benchmarks.comparison import interleave
from benchmarks.cost import both_in_words, cost_of, in_ms, load, times
from benchmarks.scratch_django import scratch_django
from benchmarks.suite import Spoiled

MATCHES, FEWER_MATCHES = 100_000, 10_000
PLAYERS = 5000


def measure() -> dict[str, Any]:
    with scratch_django():
        from benchmarks.rebuild.history import History, create_players

        players = create_players(PLAYERS)
        short = History("beesmart", FEWER_MATCHES, players)
        long = History("bee-careful", MATCHES, players)
        peaks_mb = {str(len(one.duels)): _peak_mb(one.pool.key) for one in (short, long)}
        costs = interleave({"ours": long.rebuild, "openskill": lambda: cost_of(long.rate_bare)})
        long.check()
    return {
        "ours_ms": in_ms(costs["ours"]),
        "openskill_ms": in_ms(costs["openskill"]),
        "times": times(costs["ours"], costs["openskill"]),
        "peak_mb": peaks_mb,
        "load": load(),
    }


def describe(figures: dict[str, Any]) -> str:
    peaks = (f"{mb} MB for {int(size):,} matches" for size, mb in figures["peak_mb"].items())
    return "\n".join(
        [
            f"{MATCHES:,} duels among {PLAYERS:,} players, at a load of {figures['load']}:",
            f"  a rebuild, ms: {both_in_words(figures['ours_ms'])}",
            f"  openskill alone, ms: {both_in_words(figures['openskill_ms'])}",
            f"  times as much: {both_in_words(figures['times'], 1)}",
            f"  the command's peak memory: {', '.join(peaks)}",
        ]
    )


def _peak_mb(pool_key: str) -> int:
    """Read while the command runs, since `getrusage` would count what this process forked."""
    command = [sys.executable, "-m", "django", "rebuild_ratings", pool_key]
    peak_kb = 0
    with subprocess.Popen(command, stdout=sys.stderr) as rebuilding:
        while rebuilding.poll() is None:
            with suppress(OSError):
                status = Path(f"/proc/{rebuilding.pid}/status").read_text()
                if found := re.search(r"VmHWM:\s*(\d+)", status):
                    peak_kb = int(found[1])
            time.sleep(0.05)
    if rebuilding.returncode or not peak_kb:
        raise Spoiled("The rebuild failed, or there is no /proc to tell its memory.")
    return peak_kb // 1024
