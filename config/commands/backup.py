"""Writes the whole site to one file, as it is at one moment, whether it is running or not.

The file holds the secret key and everyone's data, so only its owner can read it.
"""

import argparse
import signal
import sys

from config.backups.writing import destination
from config.commands import add_data_option


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a ZIP file, or - for standard output")
    add_data_option(parser)


def run(arguments: argparse.Namespace) -> None:
    from config.backups.saving import save_site
    from config.management import attached_site
    from config.migrating import sole_migrator

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the draft is removed.
    with destination(arguments.file) as file, attached_site(arguments.data), sole_migrator():
        manifest = save_site(file)
    if arguments.file == "-":
        print(f"Backed up. {manifest.summary}", file=sys.stderr)
    else:
        print(f"Backed up to {arguments.file}. {manifest.summary}")
