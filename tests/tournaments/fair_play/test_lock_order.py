import re

import pytest

from tests.support.rows import rows_read
from tests.tournaments.events.cup import KNOCKOUT, Cup
from tests.tournaments.fair_play.court import work
from tournaments.events.actions.entrants import entering
from tournaments.fair_play import bans, takedowns, voiding
from tournaments.matches.referee.outcome import Source

LOCKED = re.compile(r'FROM "events_(organization|event)".* FOR NO KEY UPDATE')


def first_locked(service, *arguments):
    with rows_read() as reading:
        service(*arguments)
    tables = [found[1] for _, sql in reading.statements if (found := LOCKED.search(sql))]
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


@pytest.mark.django_db
def test_so_does_a_void_which_one_form_can_send_with_a_ban(moderator):
    cup = Cup(KNOCKOUT, people=1)
    entering.join_event(cup.organizer, cup.id)
    (played,) = cup.start().running
    cup.decide(played, source=Source.PLAY)
    work()
    void = (voiding.void_matches, moderator, cup.organizer.pk, [played.match_id], "Why")
    assert first_locked(*void) == ["organization", "event"]
