"""Finds PostgreSQL and Redis on this machine, or fetches conda-forge's builds once."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from config.launcher.accounts import SYSTEM_FOLDER, Account, make_folder
from config.launcher.children import PACKAGES
from config.launcher.console import ERRORS, say
from config.launcher.errors import LaunchError
from config.launcher.folder import DataFolder
from config.launcher.locks import Lock

OLDEST_POSTGRES = 14
FETCHED_POSTGRES = 18
OLDEST_REDIS = 6

# Debian, Red Hat and Homebrew keep the server off PATH.
POSTGRES_PLACES = (
    "usr/lib/postgresql/*/bin/postgres",
    "usr/pgsql-*/bin/postgres",
    "opt/homebrew/opt/postgresql*/bin/postgres",
    "usr/local/opt/postgresql*/bin/postgres",
)


def find_postgres(folder: DataFolder, account: Account, major: int | None) -> Path:
    """The folder of PostgreSQL's programs: of the `major` that made the data, or the newest."""
    found = {
        _major_version(server): server.parent
        for server in installed_postgres()
        if account.can_reach(server) and server.with_name("initdb").exists()
    }
    wanted = major or max(found, default=0)
    if wanted in found and wanted >= OLDEST_POSTGRES:
        return found[wanted]
    return _fetch(folder, "postgresql", major or FETCHED_POSTGRES)


def find_redis(folder: DataFolder) -> Path:
    for name in ("redis-server", "valkey-server"):
        server = shutil.which(name)
        if server and _major_version(Path(server)) >= OLDEST_REDIS:
            return Path(server).absolute()
    return _fetch(folder, "redis-server", 8) / "redis-server"


def installed_postgres() -> Iterator[Path]:
    for pattern in POSTGRES_PLACES:
        yield from Path("/").glob(pattern)
    if on_path := shutil.which("postgres"):
        yield Path(on_path).resolve()


def _major_version(server: Path) -> int:
    """0 for a program that does not run, such as a version manager's empty shim."""
    said = subprocess.run([server, "--version"], capture_output=True, text=True, check=False)
    number = re.search(r"\d+", said.stdout)
    return int(number[0]) if number and said.returncode == 0 else 0


def _store(folder: DataFolder) -> Path:
    """Shared by all of a user's sites, unless that user has nowhere else to write."""
    if chosen := os.environ.get("NECTARCUP_PROGRAMS"):
        store = Path(chosen).resolve()
    elif os.geteuid() == 0:
        store = SYSTEM_FOLDER / "programs"
    else:
        store = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "nectarcup"
    try:
        make_folder(store)
    except OSError:
        store = folder.path / "programs"
        make_folder(store)
    return store


def _fetch(folder: DataFolder, package: str, major: int) -> Path:
    store = _store(folder)
    prefix = store / f"{package}-{major}"
    finished = prefix / ".finished"
    with Lock(store / f"{prefix.name}.lock") as lock:
        lock.acquire()
        if not finished.exists():
            say(f"Fetching {package} {major} from conda-forge into {store}", ERRORS)
            shutil.rmtree(prefix, ignore_errors=True)
            # In a process of its own, so that the solver's memory and threads go when it ends.
            command = [sys.executable, "-m", "config.launcher.conda", f"{package} {major}.*"]
            fetch = subprocess.run(
                [*command, prefix],
                cwd=PACKAGES,
                capture_output=True,
                text=True,
                check=False,
                umask=0o022,
            )
            if fetch.returncode != 0:
                log = folder.logs / "fetch.log"
                log.write_text(fetch.stderr)
                raise LaunchError(
                    f"Could not fetch {package} {major} from conda-forge (see {log}); "
                    "connect to the internet once, or install it with your package manager."
                )
            finished.touch()
    return prefix / "bin"
