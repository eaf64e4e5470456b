"""The system account that a program runs under. PostgreSQL refuses to run as root."""

import os
import pwd
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from config.launcher.errors import LaunchError

SYSTEM_FOLDER = Path("/var/lib/nectarcup")
"""Where root keeps what an unprivileged account has to reach."""


@dataclass(frozen=True, slots=True)
class Account:
    uid: int
    gid: int

    @property
    def is_current(self) -> bool:
        return self.uid == os.geteuid()

    def switch(self) -> dict[str, Any]:
        """The arguments that make `subprocess` run a program under this account."""
        if self.is_current:
            return {}
        return {"user": self.uid, "group": self.gid, "extra_groups": [], "cwd": "/"}

    def can_reach(self, path: Path) -> bool:
        """Asks the kernel, which also knows about access lists and mount options."""
        if self.is_current:
            return os.access(path, os.X_OK)
        check = ["/bin/sh", "-c", 'test -x "$0"', str(path)]
        return subprocess.run(check, check=False, **self.switch()).returncode == 0

    def make_private_folder(self, path: Path) -> None:
        path.mkdir(mode=0o700, exist_ok=True)
        if not self.is_current:
            os.chown(path, self.uid, self.gid, follow_symlinks=False)


def current_account() -> Account:
    return Account(os.geteuid(), os.getegid())


def database_account() -> Account:
    if os.geteuid() != 0:
        return current_account()
    for name in ("postgres", "nobody"):
        try:
            entry = pwd.getpwnam(name)
        except KeyError:
            continue
        return Account(entry.pw_uid, entry.pw_gid)
    raise LaunchError(
        "PostgreSQL cannot run as root and there is no 'postgres' or 'nobody' account; "
        "start Nectar Cup as an ordinary user."
    )


def make_folder(path: Path) -> None:
    """Makes what is missing of `path`, and leaves the permissions of what exists alone.

    Nobody else may list a new folder. Root lets others pass through, for PostgreSQL's account.
    """
    for folder in (*reversed(path.parents), path):
        if not folder.is_dir():
            folder.mkdir(mode=0o700, exist_ok=True)
            if os.geteuid() == 0:
                folder.chmod(0o711)
