"""The private PostgreSQL: where its cluster lives, how it is made and how it runs."""

import os
import secrets
import shutil
import signal
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import psycopg

from config.launcher.accounts import SYSTEM_FOLDER, Account, database_account, make_folder
from config.launcher.children import Program
from config.launcher.errors import LaunchError
from config.launcher.folder import DataFolder
from config.launcher.programs import find_postgres

NAME = "nectarcup"
"""Of both the role and the database."""

# The operator's PGPORT, PGDATA and locale describe some other server.
ENVIRONMENT = {"PATH": os.defpath, "LC_ALL": "C"}
LOCALE = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"


@dataclass(frozen=True, slots=True)
class Postgres:
    folder: DataFolder
    sockets: Path
    durable: bool = True
    """Only tests give up waiting for the disk."""

    variable = "DATABASE_URL"

    @property
    def host(self) -> Path:
        return self.sockets / "postgres"

    @property
    def url(self) -> str:
        return self._url_of(NAME)

    def prepare(self) -> Program:
        """Makes the cluster if there is none. No server may be running on it."""
        cluster, account = self._locate()
        version_file = cluster / "PG_VERSION"
        major = int(version_file.read_text()) if version_file.exists() else None
        programs = find_postgres(self.folder, account, major)
        if major is None:
            self._initialize(programs, cluster, account)
        account.make_private_folder(self.host)
        self._forget_dead_server(cluster)
        settings = {
            "listen_addresses": "",
            "port": 5432,
            "unix_socket_directories": self.host,
            "unix_socket_permissions": "0700",
            "max_connections": 300,
            "timezone": "UTC",
            # Every query here is short, and compiling one would take longer than running it.
            "jit": "off",
            "log_checkpoints": "off",
            "fsync": "on" if self.durable else "off",
        }
        if sys.platform == "darwin":
            # There the default leaves a commit in the drive's own cache, which power loss empties.
            settings["wal_sync_method"] = "fsync_writethrough"
        options = [f"--{name}={value}" for name, value in settings.items()]
        return Program(
            "postgres",
            [str(programs / "postgres"), "-D", str(cluster), *options],
            ENVIRONMENT,
            stop_signal=signal.SIGINT,
            grace_s=30,
            log=self.folder.logs / "postgres.log",
            account=account,
        )

    def answers(self) -> bool:
        """Also makes the database, the first time that the server answers."""
        try:
            with psycopg.connect(self._url_of("postgres"), autocommit=True) as connection:
                known = connection.execute("SELECT FROM pg_database WHERE datname = %s", [NAME])
                if not known.rowcount:
                    connection.execute(f"CREATE DATABASE {NAME}")
        except (
            psycopg.OperationalError,
            psycopg.errors.DuplicateDatabase,
            psycopg.errors.UniqueViolation,
        ):
            return False
        return True

    def _url_of(self, database: str) -> str:
        return f"postgres://{NAME}@:5432/{database}?host={self.host}"

    def _locate(self) -> tuple[Path, Account]:
        elsewhere = self.folder.recall("postgres").get("cluster")
        cluster = Path(elsewhere) if elsewhere else self.folder.path / "postgres"
        if elsewhere and not cluster.parent.exists():
            raise LaunchError(
                f"The database of {self.folder.path} was kept in {cluster}, which is gone; "
                f"put it back, or restore the newest file in {self.folder.backups} into a new "
                "folder with 'nectarcup restore FILE --data NEW'."
            )
        account = database_account()
        if cluster.exists():
            # A folder that root has copied belongs to root, and must be handed back.
            owner = cluster.stat()
            if owner.st_uid != 0:
                account = Account(owner.st_uid, owner.st_gid)
            elif os.geteuid() == 0:
                for path in (cluster, *cluster.rglob("*")):
                    os.chown(path, account.uid, account.gid, follow_symlinks=False)
        if not account.can_reach(cluster.parent):
            cluster = self._move_within_reach(cluster)
        return cluster, account

    def _move_within_reach(self, cluster: Path) -> Path:
        if cluster.exists():
            raise LaunchError(
                f"PostgreSQL's account cannot reach {cluster}; "
                "move the data folder to a place that it can, such as /srv."
            )
        home = SYSTEM_FOLDER / f"site-{secrets.token_hex(6)}"
        make_folder(home)
        self.folder.remember("postgres", {"cluster": str(home / "postgres")})
        return home / "postgres"

    def _initialize(self, programs: Path, cluster: Path, account: Account) -> None:
        """Under another name until it is whole, so that an interruption leaves no half cluster."""
        draft = cluster.with_name("postgres.new")
        shutil.rmtree(draft, ignore_errors=True)
        account.make_private_folder(draft)
        # Trust is safe: nobody else can open the socket, and there is no TCP port.
        options = [f"--username={NAME}", "--auth-local=trust", "--auth-host=reject"]
        options += ["--encoding=UTF8", f"--locale={LOCALE}", *["--no-sync"] * (not self.durable)]
        made = subprocess.run(
            [programs / "initdb", *options, draft],
            env=ENVIRONMENT,
            capture_output=True,
            text=True,
            check=False,
            **account.switch(),
        )
        if made.returncode != 0:
            said = " ".join(made.stderr.split())
            raise LaunchError(f"PostgreSQL could not make a database in {cluster}: {said}")
        draft.rename(cluster)

    def _forget_dead_server(self, cluster: Path) -> None:
        """After a crash the old pid may be another program's, and PostgreSQL would defer to it."""
        (self.host / ".s.PGSQL.5432.lock").unlink(missing_ok=True)
        pid_file = cluster / "postmaster.pid"
        # A cluster kept elsewhere may be in use through a copy of this data folder.
        if pid_file.exists() and (
            cluster.parent == self.folder.path or str(self.host) in pid_file.read_text().split("\n")
        ):
            pid_file.unlink()
