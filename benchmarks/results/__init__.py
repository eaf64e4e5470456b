"""What real workers and PostgreSQL spend on each result of a Swiss round, at several paces."""

import argparse
from typing import Any

from benchmarks.cost import load
from benchmarks.scratch_django import use_site
from benchmarks.scratch_site import scratch_site
from config.commands import whole_number

ENTRANTS = 2_000
PACES = {"at_once": "All but one table at once", "slow": "10 a second", "fast": "50 a second"}
SINGLES = {"lone": "One at a time", "last": "The last table, which opens the next round"}
WORK = {"events": "settling", "ratings": "rating"}
"""What each queue's worker is doing meanwhile."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--entrants", type=whole_number(200, ENTRANTS), default=ENTRANTS, help="fewer, for a look"
    )


def measure(entrants: int) -> dict[str, Any]:
    with scratch_site(1) as site:
        use_site(site.environment)
        from benchmarks.results import stored_view
        from benchmarks.results.busy_round import BusyRound

        busy, tables = BusyRound(site, entrants), entrants // 2

        def play_round() -> dict[str, Any]:
            return {"at_once": busy.end_tables(tables - 1, together=50), "last": busy.end_tables(1)}

        def trickle() -> dict[str, Any]:
            return {
                "slow": busy.end_tables(tables // 10, every_s=0.1),
                "fast": busy.end_tables(tables // 5, every_s=0.02),
            }

        with_view = play_round()
        with stored_view.held_back():
            without_view = play_round() | trickle() | {"lone": busy.end_tables(8, every_s=1.1)}
        busy.await_quiet()
        unread = with_view | trickle()
        stored_view.read_all()
        return {"without_view": without_view, "unread": unread, "read": trickle(), "load": load()}


def describe(figures: dict[str, Any]) -> str:
    lines = [f"At a load of {figures['load']}. CPU ms for each result, of Python + PostgreSQL."]
    for pace, title in (PACES | SINGLES).items():
        seen = figures["without_view"][pace]
        shares = (
            f"{work} {' + '.join(f'{ms:,.2f}' for ms in seen['by_queue_ms'][queue])}"
            for queue, work in WORK.items()
        )
        lines += [
            f"{title} ({seen['results']:,}):",
            f"  {seen['cpu_ms']:,.2f} ms, of which {' and '.join(shares)}; {_waits(seen)}",
        ]
        for key, when in (("unread", "nobody reads"), ("read", "someone reads")):
            if whole := figures[key].get(pace):
                view = f"with a stored view that {when}"
                lines.append(f"  {whole['cpu_ms']:,.2f} ms {view}; {_waits(whole)}")
    return "\n".join(lines)


def _waits(seen: dict[str, Any]) -> str:
    return (
        f"rated after {seen['median_wait_ms']:,} ms (at most {seen['longest_wait_ms']:,}),"
        f" all within {seen['all_rated_s']} s"
    )
