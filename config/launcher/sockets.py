"""Where the private services listen: on no TCP port, only on sockets that others cannot open."""

import hashlib
import os
import re
import stat
from pathlib import Path

from config.launcher.accounts import database_account, make_folder
from config.launcher.errors import LaunchError
from config.launcher.folder import DataFolder

# A socket's path holds about 100 bytes, and travels through several parsers as part of a URL.
SHORT_AND_PLAIN = re.compile(r"[A-Za-z0-9/_.-]{1,75}")


def socket_folder(folder: DataFolder) -> Path:
    """The same for every command on this data folder, whatever its environment."""
    if SHORT_AND_PLAIN.fullmatch(str(folder.run)) and database_account().can_reach(folder.run):
        return folder.run
    digest = hashlib.sha256(os.fsencode(folder.path)).hexdigest()[:16]
    path = Path(f"/tmp/nectarcup-{os.geteuid()}-{digest}")
    make_folder(path)
    found = path.lstat()
    if found.st_uid != os.geteuid() or not stat.S_ISDIR(found.st_mode):
        raise LaunchError(f"{path} is needed for sockets but belongs to another user; remove it.")
    return path
