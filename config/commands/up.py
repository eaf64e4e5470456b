"""Runs the whole site: database, Redis, web processes, workers and beat, until Ctrl-C."""

import argparse

from config.commands import add_data_option, whole_number
from config.launcher.folder import DataFolder
from config.launcher.site import Plan, run_site


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--host", metavar="H", help="the name or address to listen on (default: 127.0.0.1)"
    )
    parser.add_argument(
        "--port",
        type=whole_number(0, 65535),
        default=8000,
        metavar="N",
        help="0 takes any free port (default: 8000)",
    )
    add_data_option(parser)
    parser.add_argument(
        "--web", type=whole_number(1, 12), default=1, metavar="N", help="web processes (default: 1)"
    )
    parser.add_argument(
        "--lan",
        action="store_true",
        help="open the site to this machine's network, and show its address as a QR code",
    )
    parser.add_argument(
        "--demo", action="store_true", help="add bots and events, so that there is plenty to see"
    )


def run(arguments: argparse.Namespace) -> None:
    plan = Plan(arguments.host, arguments.port, arguments.web, arguments.lan, arguments.demo)
    run_site(DataFolder.open(arguments.data), plan)
