import pytest

from tests.config.backups.files import STORED
from tests.support.site import Site


@pytest.mark.slow
def test_migrate_backs_a_site_up_first_but_not_when_it_only_looks_or_has_nothing_to_do(scratch):
    def backups_after(*arguments):
        Site(scratch).manage(*arguments)
        return len(list(scratch.glob("backups/*-before-upgrade.zip")))

    assert backups_after("restore", STORED) == 0
    assert backups_after("migrate") == 0
    assert backups_after("migrate", "sessions", "zero") == 1
    assert backups_after("migrate", "--plan") == 1
    assert backups_after("migrate") == 2
