"""Backups for tests, made by changing the first stored site."""

import hashlib
import io
import json
from zipfile import ZipFile

from config.backups.manifest import MANIFEST, member_of
from tests.stored_sites.released import FOLDER

STORED = FOLDER / "0.1.0.zip"


def parts_of(content):
    with ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(parts):
    file = io.BytesIO()
    with ZipFile(file, "w") as archive:
        for name, content in parts.items():
            if content is not None:
                archive.writestr(name, content)
    return file.getvalue()


def stored_manifest():
    return json.loads(parts_of(STORED.read_bytes())[MANIFEST])


def with_parts(changes):
    """None takes a part out."""
    return zipped(parts_of(STORED.read_bytes()) | changes)


def with_manifest(**changes):
    return with_parts({MANIFEST: json.dumps(stored_manifest() | changes)})


def with_table(name, change):
    """With the checksum made to fit."""
    rows, manifest = change(parts_of(STORED.read_bytes())[member_of(name)]), stored_manifest()
    (table,) = (one for one in manifest["tables"] if one["name"] == name)
    table["sha256"] = hashlib.sha256(rows).hexdigest()
    return with_parts({member_of(name): rows, MANIFEST: json.dumps(manifest)})


def rows_in(backup):
    tables = (table.name for table in backup.manifest.tables)
    return {name: sorted(b"".join(backup.chunks_of(name)).split(b"\n")) for name in tables}
