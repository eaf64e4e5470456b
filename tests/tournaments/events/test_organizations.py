from functools import partial

import pytest

from tests.support.racing import outcomes
from tests.tournaments.events.cup import HOUR_MS, person, refused, told
from tournaments.core import clock
from tournaments.events.actions.entrants.departures import leave_events
from tournaments.notices.models import Notice
from tournaments.organizations import audit, invitations, memberships
from tournaments.organizations.founding import create_organization, edit_organization
from tournaments.organizations.models import Invitation, Membership, Organization
from tournaments.organizations.roles import (
    choose_organization,
    personal_organization,
    role_of,
)
from tournaments.players.accounts import delete_player
from tournaments.players.guests import create_guest

pytestmark = pytest.mark.django_db


class Club:
    def __init__(self):
        self.owner = person("Olga")
        self.row = create_organization(self.owner, "Riverside Games")
        self.id = self.row.pk

    def add(self, role, name=None):
        player = person(name)
        if role == "member":
            memberships.join_organization(player, self.id)
        else:
            invitations.accept_link(player, self.link(role))
        return player

    def link(self, role):
        return invitations.invite_by_link(self.owner, self.id, role)

    def role(self, player):
        return role_of(player, self.id)

    @property
    def owners(self):
        return [one.player for one in self.row.memberships.filter(role="owner")]

    @property
    def log(self):
        return [line.text for line in audit.read(self.row.audit_entries.order_by("pk"))]


@pytest.fixture
def club(time):
    return Club()


def test_the_founder_owns_it_and_its_address_comes_from_its_name(club):
    assert (club.row.slug, club.owners) == ("riverside-games", [club.owner])
    assert create_organization(club.owner, "囲碁クラブ").slug.isalnum()
    assert refused(create_organization, create_guest(), "Guests") == "account_needed"


@pytest.mark.parametrize(
    ("given", "code"),
    [
        (("Riverside  games",), "bad_slug"),
        (("New",), "bad_slug"),
        (("Club", "a b"), "bad_slug"),
        (("Club", "x" * 51), "bad_slug"),
        (("\u200b",), "bad_name"),
        (("A\0",), "bad_name"),
        (("x" * 81,), "bad_name"),
        (("Club", "", "\0"), "bad_description"),
        (("Club", "", "x" * 5001), "bad_description"),
    ],
)
def test_a_bad_profile_is_refused(club, given, code):
    assert refused(create_organization, club.owner, *given) == code
    assert Organization.objects.count() == 1


def test_the_services_check_rights_themselves(club):
    organizer, referee = club.add("organizer"), club.add("referee")
    for service, *arguments in [
        (edit_organization, "Mine", "", ""),
        (invitations.invite_by_link, "owner"),
        (invitations.invite_by_name, "owner", "Olga"),
        (invitations.revoke_invitation, 1),
        (memberships.change_role, organizer.pk, "owner"),
        (memberships.remove_member, referee.pk),
    ]:
        assert refused(service, organizer, club.id, *arguments) == "not_owner"
    assert choose_organization(organizer, club.row.slug) == club.row
    assert refused(choose_organization, referee, club.row.slug) == "not_organizer"


def test_a_link_works_once_and_is_stored_as_a_digest(club):
    secret, ana = club.link("referee"), person("Ana")
    assert secret not in str([list(Invitation.objects.values()), club.log])
    assert refused(invitations.accept_link, create_guest(), secret) == "account_needed"
    assert refused(invitations.accept_link, club.owner, secret) == "already_staff"
    invitations.accept_link(ana, secret)
    assert (club.role(ana), club.log[-1]) == ("referee", "Joined as referee, invited by Olga.")
    assert refused(invitations.accept_link, person(), secret) == "invitation_gone"


def test_a_link_expires_and_can_be_revoked(club, time):
    revoked = club.link("owner")
    invitations.revoke_invitation(club.owner, club.id, Invitation.objects.get().pk)
    assert refused(invitations.accept_link, person(), revoked) == "invitation_gone"
    old = club.link("owner")
    time.jump(7 * 24 * HOUR_MS - 1)
    assert invitations.invitation_by_link(old)
    time.jump(1)
    assert refused(invitations.accept_link, person(), old) == "invitation_gone"


def test_an_invitation_by_name_is_told_to_that_account_and_is_theirs_alone(club):
    ana, invite = (
        club.add("member", "Ana"),
        partial(invitations.invite_by_name, club.owner, club.id),
    )
    assert refused(invite, "referee", "nobody") == refused(invite, "referee", "\0")
    assert refused(invite, "member", "ana") == "bad_role"
    first, second = invite("owner", "ana"), invite("organizer", "ANA")
    (standing,) = Notice.objects.filter(kind="invited", expires_at__gt=clock.now())
    assert (standing.player, standing.path) == (ana, f"/invitations/{second.pk}/")
    assert refused(invitations.accept_invitation, ana, first.pk) == "invitation_gone"
    assert refused(invitations.accept_invitation, person(), second.pk) == "invitation_gone"
    assert refused(invitations.accept_link, person(), "") == "invitation_gone"
    invitations.accept_invitation(ana, second.pk)
    assert club.role(ana) == "organizer"
    assert refused(invite, "referee", "ana") == "already_staff"


@pytest.mark.parametrize("how", ["demoted", "removed", "deleted"])
def test_an_owner_cannot_come_back_by_a_link_of_their_own(club, how):
    other, spare = club.add("owner"), club.link("owner")
    if how == "demoted":
        memberships.change_role(other, club.id, club.owner.pk, "referee")
    elif how == "removed":
        memberships.remove_member(other, club.id, club.owner.pk)
    else:
        delete_player(club.owner)
    assert invitations.invitation_by_link(spare) is None


def test_roles_change_among_the_staff_but_nobody_is_put_on_it_unasked(club):
    ana, ben = club.add("referee", "Ana"), club.add("member")
    change = partial(memberships.change_role, club.owner, club.id)
    change(ana.pk, "organizer")
    assert club.log[-1] == "Changed the role of Ana from referee to organizer."
    assert (club.role(ana), told("role-changed")) == ("organizer", [ana])
    assert refused(change, ben.pk, "referee") == "invitation_needed"
    assert refused(change, ana.pk, "king") == "bad_role"
    assert refused(change, 10**30, "owner") == "not_a_member"


def test_the_last_owner_stays_even_beside_one_whose_deletion_is_not_yet_settled(club):
    delete_player(club.add("owner"))
    me = (club.owner, club.id)
    assert refused(memberships.leave_organization, *me) == "last_owner"
    assert refused(memberships.remove_member, *me, club.owner.pk) == "last_owner"
    assert refused(memberships.change_role, *me, club.owner.pk, "member") == "last_owner"


def test_nobody_is_put_out_of_their_personal_organization():
    ana, ben = person(), person()
    own = personal_organization(ana).pk
    invitations.accept_link(ben, invitations.invite_by_link(ana, own, "owner"))
    assert refused(memberships.remove_member, ben, own, ana.pk) == "personal_organization"


def test_a_personal_organization_forgets_its_founder():
    own = personal_organization(ana := person())
    edit_organization(ana, own.pk, "Ana's evenings", "", "At Ana's house")
    delete_player(ana)
    leave_events(ana)
    own.refresh_from_db()
    assert (str(own), own.description, "ana" in own.slug) == ("Former player", "", False)


def test_the_senior_of_the_staff_inherits_and_with_none_left_it_closes(club):
    member, referee, first, second = map(club.add, ["member", "referee", "organizer", "organizer"])
    for leaver, heirs in [
        (club.owner, [first]),
        (first, [second]),
        (second, [referee]),
        (referee, []),
    ]:
        delete_player(leaver)
        leave_events(leaver)
        leave_events(leaver)
        assert club.owners == heirs
    assert club.role(member) is None
    assert refused(memberships.join_organization, member, club.id) == "organization_closed"
    assert "Olga" not in str(club.log)


@pytest.mark.django_db(transaction=True)
def test_races_leave_an_owner_and_use_a_link_once(club, nudges):
    secret = club.link("owner")
    takers = [(invitations.accept_link, person(), secret) for _ in range(2)]
    assert outcomes(*takers) == ["done", "invitation_gone"]
    leavers = [(memberships.leave_organization, one, club.id) for one in club.owners]
    assert outcomes(*leavers) == ["done", "last_owner"]

    (club.owner,) = club.owners
    both = [club.owner, club.add("owner")]
    removals = [(memberships.remove_member, a, club.id, b.pk) for a, b in (both, both[::-1])]
    assert outcomes(*removals) == ["done", "not_owner"]
    assert Membership.objects.filter(role="owner").count() == 1
