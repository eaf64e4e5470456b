"""Backs the site up every night, into NECTARCUP_BACKUPS. Settings come from the environment."""

import argparse
import signal
from contextlib import suppress

from config.environment import require
from config.process import begin_log, give_way, load_settings

NICENESS = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--at-stop",
        action="store_true",
        help="make one backup of a site that has stopped, and exit",
    )


def run(arguments: argparse.Namespace) -> None:
    import django

    load_settings()
    require("NECTARCUP_BACKUPS")
    give_way(NICENESS)
    django.setup()

    from config.backups.automatic import back_up_at_stop
    from config.backups.nightly import back_up_every_night

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that a draft is removed.
    with suppress(KeyboardInterrupt):
        if arguments.at_stop:
            back_up_at_stop()
        else:
            begin_log("backup process")
            back_up_every_night()
