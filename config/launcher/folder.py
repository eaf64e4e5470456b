"""The data folder: everything that one site keeps on this machine."""

import json
import os
import secrets
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from config.launcher.accounts import make_folder
from config.launcher.errors import LaunchError
from config.launcher.locks import Lock


def default_path() -> Path:
    if chosen := os.environ.get("NECTARCUP_DATA"):
        return Path(chosen)
    if sys.platform == "darwin":
        return Path.home() / "Library/Application Support/nectarcup"
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share") / "nectarcup"


@dataclass(frozen=True, slots=True)
class DataFolder:
    path: Path

    @classmethod
    def open(cls, path: Path | None = None) -> Self:
        folder = cls((path or default_path()).expanduser().resolve())
        try:
            make_folder(folder.run)
            folder.logs.mkdir(mode=0o700, exist_ok=True)
        except OSError as error:
            reason = "a file is in the way" if isinstance(error, FileExistsError) else None
            raise LaunchError(
                f"Cannot use {folder.path} as the data folder "
                f"({reason or error.strerror}); choose another with --data."
            ) from error
        if folder.run.stat().st_uid != os.geteuid():
            raise LaunchError(
                f"The data folder {folder.path} belongs to another user; "
                "run as that user, or choose another with --data."
            )
        return folder

    @property
    def run(self) -> Path:
        """Locks and sockets, which mean nothing once the site has stopped."""
        return self.path / "run"

    @property
    def logs(self) -> Path:
        return self.path / "logs"

    @property
    def backups(self) -> Path:
        return self.path / "backups"

    def lock(self, name: str) -> Lock:
        return Lock(self.run / f"{name}.lock")

    def secret_key(self) -> str:
        path = self.path / "secret-key"
        with self.lock("secret-key") as lock:
            lock.acquire()
            if not path.exists():
                self._write(path, secrets.token_urlsafe(50))
        return path.read_text().strip()

    def replace_secret_key(self, key: str) -> None:
        self._write(self.path / "secret-key", key)

    def recall(self, name: str) -> dict[str, Any]:
        path = self.path / f"{name}.json"
        try:
            return dict(json.loads(path.read_text()))
        except FileNotFoundError:
            return {}
        except (TypeError, ValueError) as error:
            raise LaunchError(f"{path} is damaged; restore it from a copy.") from error

    def remember(self, name: str, facts: dict[str, Any]) -> None:
        self._write(self.path / f"{name}.json", json.dumps(facts, indent=2))

    def _write(self, path: Path, text: str) -> None:
        """All or nothing, and for the owner's eyes only."""
        with tempfile.NamedTemporaryFile("w", dir=self.path, delete=False) as draft:
            draft.write(text + "\n")
            draft.flush()
            os.fsync(draft.fileno())
        Path(draft.name).replace(path)
