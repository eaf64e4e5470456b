import shutil
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.db import connection, transaction

from config.backups import automatic, catalog, restoring
from config.backups.archive import Archive, Occasion
from config.backups.automatic import back_up_before_migrating
from config.backups.nightly import RETRY_AFTER, Nightly, last_night
from config.backups.reading import open_backup
from config.backups.restoring import restore_site
from config.migrating import sole_migrator
from frontend.backup_status import KEY, BackupStatus
from games.refusal import Refusal
from tests.config.backups.files import STORED, rows_in
from tests.support.racing import elsewhere
from tests.tournaments.events.cup import person
from tournaments.core import clock
from tournaments.core.redis_client import redis_client
from tournaments.players.models import Player, User

pytestmark = pytest.mark.usefixtures("time", "nudges")

HOUR_MS = 3_600_000
DAY = timedelta(days=1)


@pytest.fixture
def folder(tmp_path, settings):
    settings.BACKUPS = tmp_path / "backups"
    return settings.BACKUPS


@pytest.fixture
def evening(time):
    time.jump(clock.to_ms(last_night(clock.now())) + 17 * HOUR_MS - clock.now_ms())


@pytest.fixture
def fill_the_disk(monkeypatch):
    def fill():
        free = SimpleNamespace(free=automatic.SPARE_BYTES - 1)
        monkeypatch.setattr(shutil, "disk_usage", lambda _: free)

    return fill


def files_in(folder):
    return sorted(folder.glob("*"))


def plant(folder, days_ago, occasion=Occasion.NIGHTLY):
    folder.mkdir(exist_ok=True)
    path = Archive(folder).path_for(occasion, clock.now() - days_ago * DAY)
    path.touch()
    return path


def test_there_is_one_backup_a_night_and_a_missed_night_is_caught_up(
    transactional_db, folder, time, evening
):
    person()
    nightly, counts = Nightly(folder), []
    for hours in (0, 4, 5, 1, 60, 1):  # 20:00, 00:00, 05:00, 06:00, and after days off 18:00, 19:00
        time.jump(hours * HOUR_MS)
        nightly.tend()
        counts.append(len(files_in(folder)))
    assert counts == [1, 1, 2, 2, 3, 3]
    assert all(path.stat().st_mode & 0o077 == 0 for path in (folder, *files_in(folder)))


@pytest.mark.slow
def test_a_nightly_backup_is_restored(transactional_db, folder):
    ana = person()
    Nightly(folder).tend()
    person()
    with open_backup(str(*files_in(folder))) as backup:
        restore_site(backup, overwrite=True)
    assert Player.objects.get() == ana


def test_an_empty_site_does_not_push_out_the_backups_of_a_lost_one(transactional_db, folder):
    old = [plant(folder, days) for days in (42, 41, 40)]
    assert Nightly(folder).tend().is_overdue
    assert files_in(folder) == old


def test_backups_go_by_age_but_never_the_newest_two_nor_anyone_elses_file(folder):
    kept = [plant(folder, 1, Occasion.STOP), plant(folder, 2), plant(folder, 13, Occasion.UPGRADE)]
    kept += [folder / "mine.zip", folder / "nectarcup-20019999T000000Z-nightly.zip"]
    gone = [plant(folder, 3, Occasion.STOP), plant(folder, 15), plant(folder, 15, Occasion.UPGRADE)]
    for path in (*kept, *gone, folder / ".nectarcup-killed.partial"):
        path.touch()
    Archive(folder).rotate(clock.now(), 14 * DAY)
    assert files_in(folder) == sorted(kept)
    Archive(folder).rotate(clock.now() + 365 * DAY, 14 * DAY)
    assert files_in(folder) == sorted(set(kept) - {kept[2]})


def test_a_backup_dated_by_a_wrong_clock_does_not_stop_the_next(transactional_db, folder):
    person()
    plant(folder, -365)
    assert clock.now() - Nightly(folder).tend().last_at < timedelta(seconds=1)


def test_a_full_disk_keeps_what_there_is_and_is_reported_until_there_is_room(
    transactional_db, folder, time, fill_the_disk, monkeypatch, caplog
):
    person()
    old, nightly, usage = plant(folder, 2), Nightly(folder), shutil.disk_usage
    fill_the_disk()
    assert "The disk is nearly full" in nightly.tend().failure
    assert "The nightly backup failed" in caplog.text
    assert files_in(folder) == [old]

    monkeypatch.setattr(shutil, "disk_usage", usage)
    assert nightly.tend().failure
    time.jump(RETRY_AFTER.seconds * 1000)
    status = nightly.tend()
    assert (status.failure, status.is_overdue, len(files_in(folder))) == ("", False, 2)


def test_none_is_made_while_another_backup_or_a_migration_runs(transactional_db, folder):
    person()
    nightly = Nightly(folder)
    with sole_migrator():
        assert elsewhere(nightly.tend) == BackupStatus(str(folder), None, "")
    assert nightly.tend().last_at


def forget_a_migration():
    with connection.cursor() as cursor:
        cursor.execute("DELETE FROM django_migrations WHERE app = 'sessions'")


@pytest.mark.slow
def test_an_upgrade_that_cannot_be_backed_up_is_refused(db, folder):
    person()
    folder.touch()
    back_up_before_migrating()  # There is nothing to migrate, so nothing is needed.
    forget_a_migration()
    with pytest.raises(Refusal, match=r"was not upgraded.*Cannot write in"):
        back_up_before_migrating()


@pytest.mark.slow
def test_the_first_releases_schema_is_backed_up_before_it_is_migrated(transactional_db, folder):
    with open_backup(str(STORED)) as stored:
        with transaction.atomic():
            restoring._clear(overwrite=True)
            restoring._migrate_to(stored.manifest.migrations)
            restoring._load(stored)
        try:
            back_up_before_migrating()
            (path,) = files_in(folder)
            with open_backup(str(path)) as made:
                assert path.name.endswith("-before-upgrade.zip")
                assert made.manifest.migrations == stored.manifest.migrations
                assert rows_in(made) == rows_in(stored)
                restore_site(made, overwrite=True)
        except BaseException:
            restore_site(stored, overwrite=True)  # The next test needs today's schema.
            raise
    assert catalog.has_people()


def test_the_administrator_sees_the_last_backup_and_what_is_wrong(db, client, time):
    client.force_login(User.objects.create_superuser("ada"))
    redis_client().delete(KEY)
    assert "No automatic backups are being made" in client.get("/admin/").text

    BackupStatus("/backups", clock.now(), "").publish()
    page = client.get("/admin/").text
    assert f"Last backup: {clock.now().day} {clock.now():%B %Y, %H:%M} UTC" in page
    assert "overdue" not in page
    time.jump(27 * HOUR_MS)
    assert "The nightly backup is overdue" in client.get("/admin/").text

    BackupStatus("/backups", None, "The disk is nearly full.").publish()
    assert "The disk is nearly full." in client.get("/admin/").text
