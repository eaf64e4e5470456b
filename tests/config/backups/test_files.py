"""What is refused before any database is started."""

import io
import random
import stat

import pytest

from config.backups.manifest import MANIFEST, SECRET_KEY, member_of
from config.backups.reading import Backup
from config.backups.writing import destination
from config.cli import main
from games.refusal import Refusal
from tests.config.backups.files import STORED, with_manifest, with_parts, zipped

LOG = member_of("matches_logentry")
BAD_FILES = {
    "empty": (lambda: b"", "is empty"),
    "text": (lambda: b"-- PostgreSQL database dump\n", "is not a backup"),
    "another ZIP file": (lambda: zipped({"notes.txt": b"Hello"}), "is not a backup"),
    "half": (lambda: STORED.read_bytes()[:30_000], "cut short or damaged"),
    "all but a byte": (lambda: STORED.read_bytes()[:-1], "cut short or damaged"),
    "line ends changed": (lambda: STORED.read_bytes().replace(b"\n", b"\r\n"), "damaged"),
    "unfinished": (lambda: with_parts({MANIFEST: None}), "cut short or damaged"),
    "table missing": (lambda: with_parts({LOG: None}), "damaged"),
    "table changed": (lambda: with_parts({LOG: b""}), "damaged"),
    "key changed": (lambda: with_parts({SECRET_KEY: b"another"}), "damaged"),
    "manifest not JSON": (lambda: with_parts({MANIFEST: b"[" * 100_000}), "damaged"),
    "manifest of the wrong shape": (lambda: with_manifest(tables=[7]), "damaged"),
    "newer format": (lambda: with_manifest(format=2, tables=None), "newer release"),
}


def refusal_of(file, tmp_path, capsys):
    assert main(["restore", str(file), "--data", str(tmp_path / "site")]) == 2
    assert not (tmp_path / "site").exists()
    said = capsys.readouterr()
    assert (said.out, said.err.count("\n")) == ("", 1)
    assert str(file) in said.err
    return said.err


@pytest.mark.parametrize("kind", BAD_FILES)
def test_a_bad_file_gets_one_sentence(kind, tmp_path, capsys):
    make, expected = BAD_FILES[kind]
    (tmp_path / "site.zip").write_bytes(make())
    assert expected in refusal_of(tmp_path / "site.zip", tmp_path, capsys)


def test_a_missing_file_or_a_folder_gets_one_sentence(tmp_path, capsys):
    assert "No such file" in refusal_of(tmp_path / "missing.zip", tmp_path, capsys)
    assert "Is a directory" in refusal_of(tmp_path, tmp_path, capsys)


def test_a_changed_byte_is_refused_unless_it_changes_nothing():
    whole, luck, refused = STORED.read_bytes(), random.Random(1), 0
    original = Backup(io.BytesIO(whole), "FILE")
    for _ in range(40):
        damaged = bytearray(whole)
        damaged[luck.randrange(len(whole))] ^= 1 << luck.randrange(8)
        try:
            assert Backup(io.BytesIO(damaged), "FILE").manifest == original.manifest
        except Refusal:
            refused += 1
    assert refused > 20


def test_a_backup_replaces_an_earlier_one_only_once_it_is_whole(tmp_path):
    path = tmp_path / "site.zip"
    path.write_bytes(b"earlier")

    def write(error=None):
        with destination(str(path)) as file:
            file.write(b"later")
            file.flush()
            assert path.read_bytes() == b"earlier"
            if error:
                raise error

    with pytest.raises(Refusal, match="No space left"):
        write(OSError(28, "No space left on device"))
    with pytest.raises(KeyboardInterrupt):
        write(KeyboardInterrupt())
    assert list(tmp_path.iterdir()) == [path]
    write()
    assert list(tmp_path.iterdir()) == [path]
    assert (path.read_bytes(), stat.S_IMODE(path.stat().st_mode)) == (b"later", 0o600)


@pytest.mark.parametrize(("name", "expected"), [("", "a folder"), ("no/such.zip", "No such file")])
def test_a_place_that_cannot_take_a_backup_is_named(name, expected, tmp_path):
    with pytest.raises(Refusal, match=expected), destination(str(tmp_path / name)):
        pass
