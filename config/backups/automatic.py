"""Backups that nobody has to ask for. They read no model, so they work on any release's schema."""

from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from config.backups import catalog
from config.backups.archive import Archive, Occasion
from config.backups.saving import save_site
from config.backups.writing import destination
from config.launcher.accounts import make_folder
from config.launcher.console import ERRORS, say
from config.migrating import sole_migrator
from games.refusal import Refusal
from tournaments.core import clock

SPARE_BYTES = 200 * 1024 * 1024
"""The disk may be PostgreSQL's too, and a backup must not be what fills it."""


def back_up(folder: Path, occasion: Occasion) -> Path | None:
    """The caller must be the `sole_migrator`, so there are never two at once.

    A site with nobody in it is left alone: if its database has been lost, backups of the empty
    one would push the good ones out.
    """
    with catalog.explaining_errors("No backup was made"):
        if not catalog.has_people():
            return None
    archive, now, keep = Archive(folder), clock.now(), timedelta(days=settings.BACKUP_DAYS)
    path = archive.path_for(occasion, now)
    rotates = occasion is not Occasion.RESTORE  # It could delete the one that is being restored.
    try:
        make_folder(folder.parent)
        folder.mkdir(mode=0o700, exist_ok=True)
        if rotates:
            archive.rotate(now, keep)  # Also first, which may make the room.
        with destination(str(path), spare_bytes=SPARE_BYTES) as file:
            save_site(file)
        if rotates:
            archive.rotate(now, keep)
    except OSError as error:
        raise Refusal("cannot_write", f"Cannot write in {folder}: {error.strerror}.") from None
    return path


def back_up_before_migrating(*, even_if_current: bool = False) -> None:
    """The caller must be the `sole_migrator`, and must not migrate if this is refused."""
    executor = MigrationExecutor(connection)
    if not (even_if_current or executor.migration_plan(executor.loader.graph.leaf_nodes())):
        return
    _back_up_first(Occasion.UPGRADE, "upgrading", "upgraded")


def back_up_before_restoring() -> None:
    """So that restoring the wrong file, or into the wrong site, can be undone."""
    _back_up_first(Occasion.RESTORE, "replacing", "replaced")


def _back_up_first(occasion: Occasion, doing: str, done: str) -> None:
    if settings.BACKUPS is None:
        if catalog.has_people():
            why = "NECTARCUP_BACKUPS names no folder"
            say(f"{doing.capitalize()} the database with no backup: {why}.", ERRORS)
        return
    try:
        path = back_up(settings.BACKUPS, occasion)
    except Refusal as refusal:
        raise Refusal(
            refusal.code,
            f"The database was not {done}, because it could not be backed up first. {refusal} "
            "Put that right, or set NECTARCUP_BACKUPS to another folder, or to off.",
        ) from refusal
    if path:
        say(f"Backed up to {path} before {doing} the database.", ERRORS)


def back_up_at_stop() -> None:
    with sole_migrator():
        if settings.BACKUPS and (path := back_up(settings.BACKUPS, Occasion.STOP)):
            say(f"Backed up to {path}")
