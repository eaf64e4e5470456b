import pytest

from config.launcher import postgres
from config.launcher.folder import DataFolder


@pytest.mark.parametrize(("platform", "is_asked"), [("darwin", True), ("linux", False)])
def test_on_macos_a_commit_is_flushed_through_the_drives_cache(
    scratch, monkeypatch, platform, is_asked
):
    monkeypatch.setattr(postgres, "find_postgres", lambda *_: scratch)
    monkeypatch.setattr(postgres.Postgres, "_initialize", lambda *_: None)
    folder = DataFolder.open(scratch)
    with monkeypatch.context() as patch:
        patch.setattr("sys.platform", platform)
        command = postgres.Postgres(folder, folder.run).prepare().command
    assert ("--wal_sync_method=fsync_writethrough" in command) == is_asked
