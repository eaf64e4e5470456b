"""Opens a backup, and refuses one that is not whole before any database is touched."""

import hashlib
import lzma
import shutil
import sys
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO
from zipfile import BadZipFile, ZipFile

import msgspec

from config.backups.manifest import FORMAT, MANIFEST, SECRET_KEY, Heading, Manifest, member_of
from games.refusal import Refusal

CHUNK_BYTES = 1 << 20
_ZIP_START = b"PK\x03\x04"
# `zipfile` has no one exception for damage: it depends on the byte that was hit.
_DAMAGE = (
    BadZipFile,
    EOFError,
    KeyError,
    OSError,
    OverflowError,
    RuntimeError,
    ValueError,
    lzma.LZMAError,
    msgspec.MsgspecError,
    zlib.error,
)


class Backup:
    """A file whose every part has been found to match its checksum."""

    def __init__(self, file: IO[bytes], name: str) -> None:
        self.name = name
        try:
            self._archive = self._open(file)
            self.manifest = self._read_manifest()
            self._check(SECRET_KEY, self.manifest.secret_key_sha256)
            self.secret_key = self._read_small(SECRET_KEY).decode()
            for table in self.manifest.tables:
                self._check(member_of(table.name), table.sha256)
        except _DAMAGE as error:
            raise self.damaged() from error

    def chunks_of(self, table: str) -> Iterator[bytes]:
        with self._archive.open(member_of(table)) as member:
            while chunk := member.read(CHUNK_BYTES):
                yield chunk

    def damaged(self) -> Refusal:
        advice = "copy it again, or use another backup"
        return Refusal("damaged_backup", f"{self.name} is cut short or damaged; {advice}.")

    def too_new(self) -> Refusal:
        message = f"{self.name} was made by a newer release of Nectar Cup; upgrade, then restore."
        return Refusal("newer_backup", message)

    def _foreign(self) -> Refusal:
        message = f"{self.name} is not a backup; give a file just as 'nectarcup backup' wrote it."
        return Refusal("not_a_backup", message)

    def _open(self, file: IO[bytes]) -> ZipFile:
        start = file.read(len(_ZIP_START))
        if not start:
            raise Refusal("not_a_backup", f"{self.name} is empty; use another backup.")
        if not _ZIP_START.startswith(start):
            raise self._foreign()
        archive = ZipFile(file)
        # The key is written first and the manifest last, so the key alone is an unfinished backup.
        if not {MANIFEST, SECRET_KEY} & set(archive.namelist()):
            raise self._foreign()
        return archive

    def _read_manifest(self) -> Manifest:
        text = self._read_small(MANIFEST)
        if msgspec.json.decode(text, type=Heading).format > FORMAT:
            raise self.too_new()
        return msgspec.json.decode(text, type=Manifest)

    def _read_small(self, name: str) -> bytes:
        with self._archive.open(name) as member:
            return member.read(16 * CHUNK_BYTES)

    def _check(self, name: str, sha256: str) -> None:
        digest = hashlib.sha256()
        with self._archive.open(name) as member:
            while chunk := member.read(CHUNK_BYTES):
                digest.update(chunk)
        if digest.hexdigest() != sha256:
            raise self.damaged()


@contextmanager
def open_backup(path: str) -> Iterator[Backup]:
    """`-` is standard input."""
    name = "Standard input" if path == "-" else path
    with ExitStack() as stack:
        try:
            file: IO[bytes] = (
                sys.stdin.buffer if path == "-" else stack.enter_context(Path(path).open("rb"))
            )
            if file.isatty():
                raise Refusal("no_file", "Name a backup, or send one in with '< FILE'.")
            if not file.seekable():  # A ZIP file is read from its end.
                pipe, file = file, stack.enter_context(tempfile.TemporaryFile())
                shutil.copyfileobj(pipe, file)
                file.seek(0)
        except OSError as error:
            raise Refusal("no_file", f"Cannot read {path}: {error.strerror}.") from None
        yield Backup(file, name)
