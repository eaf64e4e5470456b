"""Makes a stopped site what it was when a backup was made, or else changes nothing.

The backup may be from any earlier release. Matches that were in play resume as after an outage.
"""

import argparse
import os
import sys

from config.backups.manifest import SECRET_KEY
from config.backups.reading import open_backup
from config.commands import add_data_option
from config.launcher.folder import DataFolder


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a backup, or - for standard input")
    parser.add_argument(
        "--overwrite", action="store_true", help="replace a site that already has players"
    )
    add_data_option(parser)


def run(arguments: argparse.Namespace) -> None:
    from config.management import attached_site
    from config.migrating import sole_migrator

    given_key = os.environ.get("NECTARCUP_SECRET_KEY")
    with (
        open_backup(arguments.file) as backup,
        attached_site(arguments.data, may_make=True) as folder,
        sole_migrator(),
    ):
        # These import models.
        from config.backups.automatic import back_up_before_restoring
        from config.backups.restoring import require_stopped, restore_site

        require_stopped()
        if arguments.overwrite:
            back_up_before_restoring()
        for table in restore_site(backup, overwrite=arguments.overwrite):
            print(f"Note: The table {table} is not Nectar Cup's, and is left out.", file=sys.stderr)
        _hand_over_key(backup.secret_key, given_key, folder)
    manifest = backup.manifest
    print(f"Restored the site as of {manifest.made_at:%Y-%m-%d %H:%M:%S} UTC. {manifest.summary}")


def _hand_over_key(key: str, given_key: str | None, folder: DataFolder | None) -> None:
    if folder:
        folder.replace_secret_key(key)
    if given_key and given_key != key:
        print(
            "Note: NECTARCUP_SECRET_KEY is not the backup's key, so everyone is signed out and "
            "guests lose their history. To prevent that, set it to what "
            f"'unzip -p FILE {SECRET_KEY}' prints before you start the site.",
            file=sys.stderr,
        )
