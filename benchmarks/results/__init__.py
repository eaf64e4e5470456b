"""What real workers and PostgreSQL spend on each result of a Swiss round, at four paces."""

import argparse
from typing import Any

from benchmarks.cost import load
from benchmarks.scratch_django import use_site
from benchmarks.scratch_site import scratch_site
from config.commands import whole_number

ENTRANTS = 2_000
PACES = {
    "at_once": "All but one table at once",
    "last": "The last table, which opens the next round",
    "lone": "One at a time",
    "slow": "10 a second",
    "fast": "50 a second",
}
WORK = {"events": "settling", "ratings": "rating"}
"""What each queue's worker is doing meanwhile."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--entrants", type=whole_number(100, ENTRANTS), default=ENTRANTS, help="fewer, for a look"
    )


def measure(entrants: int) -> dict[str, Any]:
    with scratch_site(1) as site:
        use_site(site.environment)
        from benchmarks.results.busy_round import BusyRound

        busy, tables = BusyRound(site, entrants), entrants // 2
        return {
            "at_once": busy.end_tables(tables - 1, together=50),
            "last": busy.end_tables(1),
            "lone": busy.end_tables(5, every_s=2),
            "slow": busy.end_tables(min(150, tables // 2), every_s=0.1),
            "fast": busy.end_tables(tables * 2 // 5, every_s=0.02),
            "load": load(),
        }


def describe(figures: dict[str, Any]) -> str:
    lines = [f"At a load of {figures['load']}. CPU ms for each result, of Python + PostgreSQL."]
    for pace, title in PACES.items():
        seen = figures[pace]
        shares = (
            f"{WORK.get(queue, queue)} {python_ms:,.2f} + {postgres_ms:,.2f}"
            for queue, (python_ms, postgres_ms) in seen["by_queue_ms"].items()
        )
        lines += [
            f"{title} ({seen['results']:,}): {seen['cpu_ms']:,.2f}",
            f"  {', '.join(shares)}",
            f"  rated after {seen['median_wait_ms']:,} ms at the median,"
            f" and {seen['longest_wait_ms']:,} at most",
            f"  all rated {seen['all_rated_s']} s after the first result",
        ]
    return "\n".join(lines)
