"""The folder of automatic backups. Its file names are the only record of them."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from pathlib import Path

from config.backups.writing import DRAFT_PREFIX, DRAFT_SUFFIX

ALWAYS_KEPT = 2
"""However old. A site that was off for months must not be left with only today's."""
_CLOCK_SLACK = timedelta(hours=1)
_TIME = "%Y%m%dT%H%M%SZ"


class Occasion(StrEnum):
    NIGHTLY = "nightly"
    UPGRADE = "before-upgrade"
    RESTORE = "before-restore"
    STOP = "at-stop"


_NAME = re.compile(rf"nectarcup-([0-9]{{8}}T[0-9]{{6}}Z)-({'|'.join(Occasion)})\.zip")


@dataclass(frozen=True, order=True, slots=True)
class Kept:
    made_at: datetime
    occasion: Occasion
    path: Path


@dataclass(frozen=True, slots=True)
class Archive:
    path: Path

    def path_for(self, occasion: Occasion, now: datetime) -> Path:
        return self.path / f"nectarcup-{now.astimezone(UTC):{_TIME}}-{occasion}.zip"

    def newest_first(self, now: datetime) -> list[Kept]:
        """Not those dated ahead by a wrong clock, which would pass for the newest for ever."""
        found = []
        for path in self.path.glob("nectarcup-*.zip"):
            if name := _NAME.fullmatch(path.name):
                try:
                    found.append(Kept(datetime.fromisoformat(name[1]), Occasion(name[2]), path))
                except ValueError:
                    continue  # There is no such date, so someone else named it.
        return sorted((one for one in found if one.made_at <= now + _CLOCK_SLACK), reverse=True)

    def newest(self, now: datetime) -> Kept | None:
        return next(iter(self.newest_first(now)), None)

    def rotate(self, now: datetime, keep: timedelta) -> None:
        """By age and not by number, so that many restarts cannot push a good backup out.

        The caller must be the only one who is backing up, since it also removes any draft.
        """
        for draft in self.path.glob(f"{DRAFT_PREFIX}*{DRAFT_SUFFIX}"):
            draft.unlink(missing_ok=True)
        backups = self.newest_first(now)
        earlier_stops = [one for one in backups if one.occasion is Occasion.STOP][1:]
        for one in backups[ALWAYS_KEPT:]:
            if now - one.made_at > keep or one in earlier_stops:
                one.path.unlink(missing_ok=True)
