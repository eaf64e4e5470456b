import io
import os
import subprocess

import pytest

from config.backups.reading import Backup
from tests.config.backups.files import STORED, stored_manifest, with_manifest
from tests.support.environment import without_operator_settings
from tests.support.site import NECTARCUP, PATIENCE_S


def nectarcup(*arguments, given=b""):
    environment = without_operator_settings(os.environ)
    options = {"env": environment, "input": given, "capture_output": True, "timeout": PATIENCE_S}
    return subprocess.run([*NECTARCUP, *arguments], check=False, **options)


@pytest.mark.slow
def test_an_older_backup_is_piped_into_a_new_folder_migrated_and_piped_out_again(scratch):
    stored = stored_manifest()
    older = with_manifest(migrations=[one for one in stored["migrations"] if one[0] != "admin"])

    restored = nectarcup("restore", "-", "--data", scratch, given=older)
    assert restored.returncode == 0, restored.stderr
    assert b"django_admin_log is not Nectar Cup's" in restored.stderr

    saved = nectarcup("backup", "-", "--data", scratch)
    assert saved.returncode == 0, saved.stderr
    first, second = (Backup(io.BytesIO(one), "FILE") for one in (STORED.read_bytes(), saved.stdout))
    assert second.secret_key == first.secret_key
    assert set(second.manifest.migrations) >= set(first.manifest.migrations)
    assert second.manifest.summary == first.manifest.summary
    assert first.manifest.summary in restored.stdout.decode()


@pytest.mark.slow
def test_a_site_is_backed_up_before_a_restore_overwrites_it(scratch):
    data = ("--data", scratch)
    assert nectarcup("restore", STORED, *data).returncode == 0
    assert nectarcup("restore", STORED, *data).returncode == 2
    assert not list(scratch.glob("backups/*"))

    again = nectarcup("restore", STORED, "--overwrite", *data)

    assert again.returncode == 0, again.stderr
    (kept,) = scratch.glob("backups/*-before-restore.zip")
    undone = nectarcup("restore", kept, "--overwrite", *data)
    assert undone.returncode == 0, undone.stderr
    assert again.stdout.split(b"UTC.")[1] == undone.stdout.split(b"UTC.")[1]


def test_a_mistyped_folder_is_not_backed_up_as_an_empty_site(tmp_path):
    done = nectarcup("backup", tmp_path / "site.zip", "--data", tmp_path / "mistyped")
    assert (done.returncode, list(tmp_path.iterdir())) == (2, [])
    assert b"There is no site" in done.stderr
