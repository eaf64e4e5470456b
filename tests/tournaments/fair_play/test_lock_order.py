import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.tournaments.events.cup import Cup
from tournaments.events.entrants import entering
from tournaments.fair_play import bans, takedowns

LOCKED = re.compile(r'FROM "events_(organization|event)".* FOR NO KEY UPDATE')


def first_locked(service, *arguments):
    with CaptureQueriesContext(connection) as queries:
        service(*arguments)
    tables = [found[1] for query in queries if (found := LOCKED.search(query["sql"]))]
    return list(dict.fromkeys(tables))


@pytest.mark.django_db
def test_every_decision_locks_an_organization_before_its_events(moderator):
    """Or two moderators could each wait for the other."""
    cup = Cup()
    entering.join_event(cup.organizer, cup.id)
    for service, subject in (
        (takedowns.hide, cup.event),
        (takedowns.restore, cup.event),
        (bans.ban_from_site, cup.organizer.pk),
        (bans.lift_ban, cup.organizer.pk),
    ):
        assert first_locked(service, moderator, subject, "Why") == ["organization", "event"]
