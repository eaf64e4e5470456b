"""Where a backup goes: a file that appears whole or not at all, or standard output."""

import errno
import fcntl
import io
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from pathlib import Path
from typing import IO, Any

from games.refusal import Refusal

DRAFT_PREFIX, DRAFT_SUFFIX = ".nectarcup-", ".partial"


@contextmanager
def destination(path: str, *, spare_bytes: int = 0) -> Iterator[IO[bytes]]:
    """`-` is standard output, and whatever is printed meanwhile goes to standard error.

    A file is given up if it would leave less than `spare_bytes` free on its disk.
    """
    try:
        with _standard_output() if path == "-" else _replacing(Path(path), spare_bytes) as file:
            yield file
    except BrokenPipeError:
        raise
    except OSError as error:
        name = "to standard output" if path == "-" else path
        raise Refusal("cannot_write", f"Cannot write {name}: {error.strerror}.") from None


@contextmanager
def _standard_output() -> Iterator[IO[bytes]]:
    if sys.stdout.isatty():
        advice = "add '> FILE', and give 'docker compose exec' the option -T"
        raise Refusal("cannot_write", f"A terminal would spoil the backup; {advice}.")
    with os.fdopen(os.dup(sys.stdout.fileno()), "wb") as file, redirect_stdout(sys.stderr):
        yield file


class _Draft(io.FileIO):
    def __init__(self, descriptor: int, folder: Path, spare_bytes: int) -> None:
        super().__init__(descriptor, "wb")
        self._folder, self._spare_bytes = folder, spare_bytes

    def write(self, data: Any) -> int:
        if self._spare_bytes and shutil.disk_usage(self._folder).free < self._spare_bytes:
            raise OSError(errno.ENOSPC, "The disk is nearly full")
        return super().write(data)


@contextmanager
def _replacing(path: Path, spare_bytes: int) -> Iterator[IO[bytes]]:
    if path.exists() and not path.is_file():
        advice = "name a file, or - for standard output"
        raise Refusal("cannot_write", f"{path} is a folder or a device; {advice}.")
    path = Path(os.path.realpath(path))
    # `mkstemp` makes a file that only its owner can read.
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=DRAFT_PREFIX, suffix=DRAFT_SUFFIX)
    draft = Path(name)
    try:
        with io.BufferedWriter(_Draft(descriptor, path.parent, spare_bytes)) as file:
            yield file
            file.flush()
            _flush(descriptor)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    _flush_folder(path.parent)


def _flush_folder(path: Path) -> None:
    """Until then, a loss of power could undo the renaming."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        _flush(descriptor)
    finally:
        os.close(descriptor)


def _flush(descriptor: int) -> None:
    os.fsync(descriptor)
    # On macOS that reaches only the drive's own cache. Not every file system there can do more.
    if to_the_disk := getattr(fcntl, "F_FULLFSYNC", None):
        with suppress(OSError):
            fcntl.fcntl(descriptor, to_the_disk)
