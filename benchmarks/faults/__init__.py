"""The fault test: an event of 64 is played while every part of the site fails in turn."""

import argparse
import shutil
import sys
import tempfile

from benchmarks.faults.cluster import running_cluster
from benchmarks.faults.forms import LONG, SHORT
from benchmarks.faults.safeguards import SAFEGUARDS
from benchmarks.faults.trial import Figures, run_trial

COLUMNS = {
    "matches_playing": "Matches on",
    "moves_resent": "Moves resent",
    "converged_s": "Converged, s",
    "playing_again_s": "All moving, s",
    "sand_s": "Sand ran on, s",
    "bot_late_s": "Latest bot, s",
    "slowest_page_s": "Slowest page, s",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seed", type=int, default=1, help="orders the faults (default: 1)")
    parser.add_argument("--short", action="store_true", help="24 entrants, and brief faults")
    parser.add_argument(
        "--without", choices=SAFEGUARDS, help="remove a safeguard, to see the test fail"
    )


def measure(seed: int = 1, without: str | None = None, short: bool = False) -> Figures:
    form = SHORT if short else LONG
    with running_cluster(form.clock_rate) as cluster:
        try:
            return run_trial(cluster, form, seed, without)
        except BaseException:
            kept = tempfile.mkdtemp(prefix="nectarcup-fault-logs-")
            shutil.copytree(cluster.logs, kept, dirs_exist_ok=True)
            print(f"The processes' logs are in {kept}.", file=sys.stderr)
            raise


def describe(figures: Figures) -> str:
    rows = [
        ["Fault", *COLUMNS.values()],
        ["---"] * (len(COLUMNS) + 1),
        *([name, *(str(row[key]) for key in COLUMNS)] for name, row in figures["faults"].items()),
    ]
    return "\n".join(
        [
            *(f"| {' | '.join(row)} |" for row in rows),
            "",
            f"Every invariant held with seed {figures['seed']}: {figures['entrants']} entrants, "
            f"{figures['matches']} matches, {figures['moves_acknowledged']:,} acknowledged moves.",
            f"Processes that died unasked: {', '.join(figures['processes_that_died']) or 'none'}.",
        ]
    )
