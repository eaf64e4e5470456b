"""One backup for each night, made as soon as the site is running after that night's hour."""

import logging
import time
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from typing import NoReturn

from django.conf import settings

from config.backups.archive import Archive, Occasion
from config.backups.automatic import back_up
from config.launcher.errors import LaunchError
from config.migrating import MigratorBusy, sole_migrator
from frontend.backup_status import BackupStatus
from games.refusal import Refusal
from tournaments.core import clock

logger = logging.getLogger(__name__)

HOUR = 3
LOOK_EVERY_S = 15
RETRY_AFTER = timedelta(minutes=5)


def last_night(now: datetime) -> datetime:
    """In the machine's own time zone."""
    today = now.astimezone().replace(hour=HOUR, minute=0, second=0, microsecond=0)
    return today if today <= now else today - timedelta(days=1)


@dataclass(slots=True)
class Nightly:
    folder: Path
    failure: str = ""
    retry_at: datetime | None = None

    def tend(self) -> BackupStatus:
        """Backs up if that is due. It connects to the database only then."""
        archive, now = Archive(self.folder), clock.now()
        newest = archive.newest(now)
        if newest and newest.made_at >= last_night(now):
            self.failure, self.retry_at = "", None
        elif self.retry_at is None or now >= self.retry_at:
            self._try_to_back_up()
            newest = archive.newest(clock.now())
        return BackupStatus(str(self.folder), newest.made_at if newest else None, self.failure)

    def _try_to_back_up(self) -> None:
        try:
            with sole_migrator(wait=False):
                path = back_up(self.folder, Occasion.NIGHTLY)
        except MigratorBusy:
            return
        except (LaunchError, Refusal) as error:
            if not self.failure:
                logger.error("The nightly backup failed, and will be tried again. %s", error)
            self.failure, self.retry_at = str(error), clock.now() + RETRY_AFTER
            return
        self.failure, self.retry_at = "", None
        if path:
            logger.info("Backed up to %s", path)


def back_up_every_night() -> NoReturn:
    """With backups turned off it idles, or Docker would start it again and again."""
    nightly = Nightly(settings.BACKUPS) if settings.BACKUPS else None
    while True:
        if nightly:
            nightly.tend().publish()
        if settings.HEARTBEAT_FILE and not (nightly and nightly.failure):
            settings.HEARTBEAT_FILE.touch()
        time.sleep(LOOK_EVERY_S)
