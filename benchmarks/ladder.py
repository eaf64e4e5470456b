"""Simulated players of known skill climb the real ranked queue: `python -m benchmarks.ladder`."""

import argparse
import json
import os
import time
from typing import Any

import django

from benchmarks.scratch_site import scratch_services
from config.launcher.environment import site_environment
from config.launcher.processes import Processes


def main() -> None:
    arguments = _parse_arguments()
    with scratch_services() as services:
        environment = site_environment(services) | {"NECTARCUP_CLOCK_RATE": "1"}
        Processes(environment).prepare()
        os.environ.update(environment, DJANGO_SETTINGS_MODULE="config.settings")
        django.setup()
        # Its models can be imported only once Django knows the scratch database.
        from benchmarks.ladder_crowd import simulate

        started_s = time.monotonic()
        report = simulate(arguments.players, arguments.matches, arguments.queue, arguments.seed)
        report["took_s"] = round(time.monotonic() - started_s)
    print(json.dumps(report, indent=2) if arguments.json else _in_words(report))


def _parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=500)
    parser.add_argument(
        "--matches",
        type=int,
        nargs="+",
        default=[10, 30, 100],
        help="after how many matches each the ratings are compared with the true skills",
    )
    parser.add_argument("--queue", default="beesmart-4", help="GAME-SEATS or GAME-SEATS-teams")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_args()
    if arguments.players < 10 or min(arguments.matches) < 1:
        parser.error("give at least 10 players and at least 1 match")
    return arguments


def _in_words(report: dict[str, Any]) -> str:
    waits = report["wait_s"]
    return "\n".join(
        [
            f"{report['players']} players played {report['matches']} matches of {report['queue']} "
            f"in {report['simulated_hours']} simulated hours, which took {report['took_s']} s.",
            *(
                f"Rank correlation with true skill after {count} matches each: {correlation:.3f}"
                for count, correlation in report["rank_correlation"].items()
            ),
            f"From joining to the table: median {waits['median']} s, 90% within {waits['p90']} s, "
            f"99% within {waits['p99']} s, longest {waits['max']} s.",
            f"Median spread of ratings at a table: {report['median_rating_spread']} points.",
        ]
    )


if __name__ == "__main__":
    main()
