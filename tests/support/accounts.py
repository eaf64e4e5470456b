"""Lets a test act as an ordinary user, also when the suite itself runs as root."""

import os
import pwd
import sys
from pathlib import Path

from config.launcher.accounts import Account, current_account


def ordinary_account():
    """Under root, one that is not PostgreSQL's unless there is no other."""
    if os.geteuid() != 0:
        return current_account()
    nobody = pwd.getpwnam("nobody")
    return Account(nobody.pw_uid, nobody.pw_gid)


def python_for(account):
    """The suite's own Python may lie in root's home, out of anyone else's reach."""
    candidates = (Path(sys.executable).resolve(), Path("/usr/bin/python3"))
    return next(python for python in candidates if account.can_reach(python))
