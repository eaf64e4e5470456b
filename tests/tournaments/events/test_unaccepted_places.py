"""A clone enters guests unasked. Getting an account must not turn that into a rated place."""

from datetime import timedelta

import pytest
from django.test import Client

from tests.frontend.accounts.visits import PASSWORD, sign_up
from tests.tournaments.events.cup import Cup, person, refused, told
from tests.tournaments.events.refereeing import begin, differences
from tournaments.core import clock
from tournaments.events.actions.entrants import attendance, entering
from tournaments.events.actions.entrants.admissions import add_entrant
from tournaments.events.actions.entrants.answers import accept_invitation
from tournaments.events.actions.entrants.claims import claim_place
from tournaments.events.actions.setup import drafts
from tournaments.events.entries.entry_invitations import KIND, invitations_for, invitations_to
from tournaments.events.rights import may_see
from tournaments.players.guests import create_guest
from tournaments.players.identity import GUEST_KEY
from tournaments.players.models import Player

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time")]


@pytest.fixture(params=["signs up", "signs in"])
def get_account(request):
    def get_account(guest):
        client = Client()
        session = client.session
        session[GUEST_KEY] = guest.pk
        session.save()
        if request.param == "signs up":
            sign_up(client, "ann")
        else:
            user = person("ann").user
            user.set_password(PASSWORD)
            user.save()
            client.post("/accounts/login/", {"login": "ann", "password": PASSWORD})
        return Player.objects.get(user__username="ann")

    return get_account


def cloned(*, is_published=True, **changes):
    """The clone of an event that a guest joined, and that guest."""
    cup, guest = Cup(bots=1, **changes), create_guest("Gus")
    entering.join_event(guest, cup.id, codes=[cup.event.join_code])
    cup.id = drafts.clone_event(cup.organizer, cup.id, with_entrants=True).pk
    if is_published:
        drafts.publish_event(cup.organizer, cup.id)
    assert guest in cup.placed
    assert list(invitations_to(cup.event)) == []
    return cup, guest


@pytest.mark.parametrize("is_published", [True, False])
def test_before_the_start_the_account_is_only_invited(get_account, is_published):
    cup, guest = cloned(is_published=is_published)
    account = get_account(guest)
    assert {guest, account}.isdisjoint(cup.placed)
    assert told(KIND) == [account] * is_published
    drafts.publish_event(cup.organizer, cup.id)
    assert [one.event for one in invitations_for(account)] == [cup.event]
    assert accept_invitation(account, cup.id, account.pk).players == (account,)


def test_after_the_start_the_place_is_held_for_the_account(get_account):
    cup, guest = cloned()
    cup.start()
    account = get_account(guest)
    assert account not in cup.placed
    assert "Gus" in [player.name for player in cup.placed]
    assert not cup.running[0].match.seats.filter(player=account).exists()
    claim = cup.event.claims.get()
    assert account.notices.filter(path=claim.get_absolute_url()).exists()
    assert claim_place(account, claim.secret) in cup.placed
    assert differences() == []


@pytest.mark.parametrize("deed", ["joins", "checks in", "comes to a table"])
def test_a_guest_who_has_taken_part_keeps_the_place(get_account, deed):
    cup, guest = cloned(check_in_s=600 if deed == "checks in" else None)
    if deed == "joins":
        entering.join_event(guest, cup.id)
    elif deed == "checks in":
        cup.edit(starts_at=clock.now() + timedelta(minutes=5))
        entering.check_in(guest, cup.advance().id)
    else:
        begin(cup.start().running[0])
    account = get_account(guest)
    assert account in cup.placed
    assert list(invitations_for(account)) == []


def test_a_personal_link_accepts_only_its_own_event(get_account):
    cup = Cup()
    add_entrant(cup.organizer, cup.id, "Gus")
    clone = drafts.clone_event(cup.organizer, cup.id, with_entrants=True)
    drafts.publish_event(cup.organizer, clone.pk)
    account = get_account(claim_place(None, cup.event.claims.get().secret))
    assert [one.event for one in account.entered.all()] == [cup.event]
    assert [one.event for one in invitations_for(account)] == [clone]


def test_a_guest_who_was_taken_out_is_not_invited(get_account):
    cup, guest = cloned(visibility="invited")
    attendance.withdraw_entries(cup.organizer, cup.id, [guest.entered.get(event=cup.id).entry_id])
    assert not may_see(guest, cup.event)
    assert not may_see(get_account(guest), cup.event)


def test_withdrawing_as_a_guest_holds_for_the_account(get_account):
    cup, guest = Cup(people=3), create_guest("Gus")
    entry = entering.join_event(guest, cup.id)
    entering.withdraw_from_event(guest, cup.start().id)
    get_account(guest)
    back = (attendance.reinstate_entries, cup.organizer, cup.id, [entry.pk])
    assert refused(*back) == "withdrew_themself"
