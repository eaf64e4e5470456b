import io

import pytest
from django.db import IntegrityError, connection

from config.backups import catalog, restoring, saving
from config.backups.reading import Backup
from config.backups.restoring import require_stopped, restore_site
from config.backups.saving import save_site
from games.refusal import Refusal
from tests.config.backups.files import STORED, rows_in, stored_manifest, with_manifest, with_table
from tests.support.matches import StoredTable
from tests.support.racing import elsewhere
from tests.tournaments.events.cup import Cup, person
from tournaments.organizations.models import AuditEntry
from tournaments.players.models import Player

pytestmark = pytest.mark.usefixtures("time", "nudges")

GUARDS = """
SELECT conname::text, pg_get_constraintdef(oid) FROM pg_constraint
WHERE connamespace = 'public'::regnamespace
UNION SELECT tgname::text, tgenabled::text FROM pg_trigger WHERE NOT tgisinternal
"""


def opened(content):
    return Backup(io.BytesIO(content), "FILE")


def back_up():
    file = io.BytesIO()
    save_site(file)
    return opened(file.getvalue())


@pytest.mark.slow
def test_a_site_comes_back_as_it_was_when_its_backup_began(transactional_db, time, monkeypatch):
    Cup(people=2, description="Tab\t, line\n\\.\n, \\N and 🐝").start()
    table = StoredTable().start(time)
    deleted = Player.objects.create(name="Gone").pk
    Player.objects.filter(pk=deleted).delete()
    before, guards, head = rows_in(back_up()), set(catalog.fetch(GUARDS)), table.row.head
    save_table = saving._save_table

    def save_during_play(archive, name):
        if name == "matches_match":  # Between a match's log and its head.
            elsewhere(lambda: table.act(table.state()["asked"][0]))
        return save_table(archive, name)

    with monkeypatch.context() as patch:
        patch.setattr(saving, "_save_table", save_during_play)
        backup = back_up()
    assert table.row.head > head

    restore_site(backup, overwrite=True)

    assert rows_in(back_up()) == before
    assert set(catalog.fetch(GUARDS)) == guards
    assert person().pk > deleted
    with pytest.raises(IntegrityError, match="append-only"):
        AuditEntry.objects.update(reason="Changed")


@pytest.mark.slow
def test_a_restore_that_fails_at_its_last_step_changes_nothing(transactional_db):
    Cup(people=2)
    before = rows_in(back_up())
    newer = with_table("matches_match", lambda rows: rows.replace(b"smart\t1\t", b"smart\t99\t"))
    with pytest.raises(Refusal, match="newer release"):
        restore_site(opened(newer), overwrite=True)
    assert rows_in(back_up()) == before


def test_a_site_with_anybody_in_it_is_not_overwritten_unasked(transactional_db):
    ana = person()
    with pytest.raises(Refusal, match="--overwrite"):
        restore_site(opened(STORED.read_bytes()))
    assert Player.objects.get() == ana


@pytest.mark.slow
def test_a_migration_from_the_future_is_refused(db):
    migrations = [*stored_manifest()["migrations"], ["matches", "9999_future"]]
    with pytest.raises(Refusal, match="newer release"):
        restore_site(opened(with_manifest(migrations=migrations)))


def test_a_site_that_something_is_connected_to_is_refused(db, monkeypatch):
    monkeypatch.setattr(restoring, "LINGERING_S", 0)
    connection.ensure_connection()
    with pytest.raises(Refusal, match="in use; stop"):
        elsewhere(require_stopped)


def test_every_table_and_function_is_named_so_that_a_backup_knows_it_for_ours(db):
    assert catalog.tables() == sorted(connection.introspection.table_names())
    functions = catalog.fetch("SELECT FROM pg_proc WHERE pronamespace = 'public'::regnamespace")
    assert len(catalog.functions()) == len(functions)
    catalog.run("CREATE TABLE another_programs ()")
    assert "another_programs" not in catalog.tables()
