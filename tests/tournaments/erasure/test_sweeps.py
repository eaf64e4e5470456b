from datetime import timedelta

import pytest
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session

from tests.support.dumps import tables_holding
from tests.tournaments.erasure.erasing import settle
from tests.tournaments.events.cup import HOUR_MS, Cup, person, refused
from tests.tournaments.events.imports import imported
from tournaments.core import clock
from tournaments.erasure import sweeps
from tournaments.events.actions.entrants import entering
from tournaments.events.actions.entrants.claim_letters import mail_claims
from tournaments.events.actions.entrants.claims import find_place
from tournaments.events.actions.entrants.erasing import erase_entrants
from tournaments.messages import AS_WRITTEN
from tournaments.notices import mail
from tournaments.notices.approval import set_approval
from tournaments.notices.models import Notice
from tournaments.organizations.invitations import invite_by_link
from tournaments.organizations.models import Invitation
from tournaments.players.guests import create_guest
from tournaments.players.models import Player
from workers.schedule import SCHEDULE

pytestmark = pytest.mark.django_db

DAY_MS = 24 * HOUR_MS


def test_beat_sends_the_sweeps():
    assert {"ratings.sweep_expired", "ratings.sweep_unused_guests"} <= SCHEDULE.keys()


def test_notices_go_in_batches_but_not_while_they_count_as_todays_mail(time, monkeypatch):
    monkeypatch.setattr(sweeps, "BATCH", 2)
    now, told = clock.now(), {"player": person(), "message": AS_WRITTEN(text="News")}
    Notice.objects.bulk_create(Notice(expires_at=now, **told) for _ in range(3))
    Notice.objects.create(expires_at=now, mailed_at=now, **told)
    standing = Notice.objects.create(expires_at=now + timedelta(days=2), **told)
    assert [(sweeps.sweep_expired(), Notice.objects.count()) for _ in "12"] == [
        (True, 3),
        (False, 2),
    ]
    time.run(DAY_MS)
    sweeps.sweep_expired()
    assert list(Notice.objects.all()) == [standing]


def test_links_addresses_invitations_and_sessions_expire(time, settings):
    settings.SENDS_MAIL = True
    cup = Cup(people=1)
    set_approval(cup.organizer, approved=True)
    (claim,) = imported(cup, "Quillon,marked@example.org")
    mail_claims(cup.organizer, cup.id)
    mail.send_due_mail()
    invite_by_link(cup.organizer, cup.event.organization_id, "referee")
    for days in (1, 300):
        session = SessionStore()
        session.set_expiry(timedelta(days=days))
        session.save()
    cup.start().play_out()

    time.run(29 * DAY_MS)
    sweeps.sweep_expired()
    assert (Invitation.objects.count(), Session.objects.get().pk) == (0, session.session_key)
    assert cup.event.claims.get().mail_state == "sent"
    time.run(DAY_MS)
    sweeps.sweep_expired()
    assert (tables_holding("marked@"), Notice.objects.count()) == ({}, 0)
    assert refused(find_place, claim.secret) == "no_such_claim"
    assert erase_entrants(cup.organizer, cup.id, None) == 1


def test_only_guests_who_never_played_and_have_no_place_go(time):
    played, coming = Cup(people=1, allows_guests=True), Cup(allows_guests=True)
    guests = {name: create_guest(name) for name in ("Idle", "Quillon", "Played", "Entered")}
    for name, cup in (("Quillon", coming), ("Played", played), ("Entered", coming)):
        entering.join_event(guests[name], cup.id)
    entering.withdraw_from_event(guests["Quillon"], coming.id)
    played.start().play_out()
    account = person()

    def present():
        sweeps.sweep_unused_guests()
        settle()
        rows = Player.objects.filter(pk__in=[one.pk for one in (*guests.values(), account)])
        return set(rows.filter(deleted_at=None))

    time.run(29 * DAY_MS)
    assert len(present()) == 5
    time.run(2 * DAY_MS)
    assert present() == {guests["Played"], guests["Entered"], account}
    assert tables_holding("Quillon") == {}
