"""Copies every table out of one snapshot, while play goes on."""

import hashlib
from collections.abc import Iterator
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import msgspec
from django.conf import settings
from django.db import transaction
from psycopg import Copy

from config.backups import catalog
from config.backups.manifest import MANIFEST, SECRET_KEY, DumpedTable, Manifest, member_of
from config.backups.reading import CHUNK_BYTES
from games.refusal import Refusal
from tournaments.core import clock


def save_site(file: IO[bytes]) -> Manifest:
    with catalog.explaining_errors("No backup was made"):
        tables = catalog.tables()
        if not tables:
            raise Refusal("no_site", "The database holds no site, so there is nothing to back up.")
        with transaction.atomic(), ZipFile(file, "w") as archive:
            catalog.run("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            catalog.prepare_transaction()
            # Before the snapshot, to which a table that is rewritten later would look empty.
            # The lock holds up migrations and restores, and nothing else.
            catalog.run("LOCK TABLE {} IN ACCESS SHARE MODE", catalog.listed(tables))
            return _save_snapshot(archive)


def _save_snapshot(archive: ZipFile) -> Manifest:
    migrations = catalog.fetch("SELECT app, name FROM django_migrations ORDER BY app, name")
    made_at, key = clock.now(), settings.SECRET_KEY.encode()
    archive.writestr(_member(SECRET_KEY), key)
    tables = [_save_table(archive, name) for name in catalog.tables() if name != catalog.MIGRATIONS]
    manifest = Manifest(1, made_at, migrations, tables, hashlib.sha256(key).hexdigest())
    archive.writestr(_member(MANIFEST), msgspec.json.format(msgspec.json.encode(manifest)))
    return manifest


def _save_table(archive: ZipFile, name: str) -> DumpedTable:
    columns = catalog.columns_of(name)
    digest, rows = hashlib.sha256(), 0
    with (
        archive.open(_member(member_of(name)), "w", force_zip64=True) as member,
        catalog.driver().cursor() as cursor,
        cursor.copy(catalog.copy_statement(name, list(columns), "TO STDOUT")) as copy,
    ):
        for chunk in _chunks(copy):
            member.write(chunk)
            digest.update(chunk)
            rows += chunk.count(b"\n")
    sequences = {}
    for column, sequence in columns.items():
        if sequence:
            ((last, is_used),) = catalog.fetch(f"SELECT last_value, is_called FROM {sequence}")
            if is_used:
                sequences[column] = last
    return DumpedTable(name, list(columns), sequences, rows, digest.hexdigest())


def _chunks(rows: Copy) -> Iterator[bytes]:
    """COPY gives a row at a time, which is too little to compress quickly."""
    chunk = bytearray()
    for row in rows:
        chunk += row
        if len(chunk) >= CHUNK_BYTES:
            yield bytes(chunk)
            chunk.clear()
    yield bytes(chunk)


def _member(name: str) -> ZipInfo:
    member = ZipInfo(name, clock.now().timetuple()[:6])
    member.compress_type = ZIP_DEFLATED
    member.external_attr = 0o600 << 16
    return member
