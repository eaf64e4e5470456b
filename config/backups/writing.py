"""Where a backup goes: a file that appears whole or not at all, or standard output."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import IO

from games.refusal import Refusal


@contextmanager
def destination(path: str) -> Iterator[IO[bytes]]:
    """`-` is standard output, and whatever is printed meanwhile goes to standard error."""
    try:
        with _standard_output() if path == "-" else _replacing(Path(path)) as file:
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


@contextmanager
def _replacing(path: Path) -> Iterator[IO[bytes]]:
    if path.exists() and not path.is_file():
        advice = "name a file, or - for standard output"
        raise Refusal("cannot_write", f"{path} is a folder or a device; {advice}.")
    path = Path(os.path.realpath(path))
    # `mkstemp` makes a file that only its owner can read.
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=".nectarcup-", suffix=".partial")
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield file
            file.flush()
            os.fsync(descriptor)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    _flush_folder(path.parent)


def _flush_folder(path: Path) -> None:
    """Until then, a loss of power could undo the renaming."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
