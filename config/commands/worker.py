"""Runs one worker, for the queues named. Settings come from the environment."""

import argparse
import os
import warnings

from config.commands import whole_number
from config.process import begin_log, give_way, load_settings
from workers.schedule import QUEUES

PROCESSES = {"bots": max(2, min(os.cpu_count() or 1, 4)), "events": 2, "ratings": 1}
NICENESS = {"bots": 2, "events": 5, "ratings": 10}
"""When a round ends they all want a core, and moves must not wait for them."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("queues", nargs="+", choices=QUEUES, metavar="QUEUE", help="%(choices)s")
    parser.add_argument(
        "--processes",
        type=whole_number(1, 64),
        metavar="N",
        help="tasks at a time (default: 2 to 4 for bots, by cores; 2 for events; 1 for ratings)",
    )


def run(arguments: argparse.Namespace) -> None:
    load_settings()
    begin_log("worker")
    # `migrate` has run the checks, which import every page of the site.
    os.environ["CELERY_SKIP_CHECKS"] = "1"
    # Celery's warning about root concerns pickle, which is never accepted here.
    os.environ["C_FORCE_ROOT"] = "1"
    warnings.filterwarnings("ignore", "You're running the worker with superuser privileges")

    from config.celery import app

    queues = sorted(set(arguments.queues))
    give_way(min(NICENESS[queue] for queue in queues))
    processes = arguments.processes or sum(PROCESSES[queue] for queue in queues)
    options = [f"--queues={','.join(queues)}", f"--concurrency={processes}"]
    name = f"--hostname={'-'.join(queues)}-{os.getpid()}@%h"
    alone = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
    app.start(["--quiet", "worker", *options, name, *alone, "--loglevel=warning"])
