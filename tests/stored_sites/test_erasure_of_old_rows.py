"""Notices that a release stored as text keep it, until somebody in them is deleted."""

import pytest

from config.backups.reading import open_backup
from config.backups.restoring import restore_site
from tests.stored_sites import released
from tests.support.dumps import tables_holding
from tests.tournaments.erasure.erasing import delete
from tournaments.notices.models import Notice
from tournaments.players.models import Player


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
@pytest.mark.usefixtures("nudges")
def test_a_name_leaves_the_notices_of_the_first_release():
    with open_backup(str(released.BACKUPS[0])) as backup:
        restore_site(backup)
    before = {notice.pk: notice.text for notice in Notice.objects.exclude(player__name="Ben")}
    assert any("Ben" in text for text in before.values())

    delete(Player.objects.get(user__username="Ben"))
    after = {notice.pk: notice.text for notice in Notice.objects.filter(pk__in=before)}
    assert after == {key: text.replace("Ben", "Former player") for key, text in before.items()}
    assert tables_holding("\tBen\t", " Ben ", '"Ben') == {}
