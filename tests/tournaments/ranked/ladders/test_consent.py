"""Who gets onto a ladder, who stays there, and what its organizers may not do for themselves."""

import pytest

from tests.tournaments.events.cup import person, refused, told
from tests.tournaments.ranked.ladders.club import Club, work
from tournaments.organizations import memberships
from tournaments.ranked.ladders import invitations, joining, organizing

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time", "nudges")]


def test_an_organizer_only_invites():
    club, eve = Club("a", admission="anyone"), person("player-e")
    club.ladder.organization.ladders.update(admission="added")
    for name in ("player-e", "@PLAYER-E"):
        organizing.invite_player(club.organizer, club.id, name)
    assert (club.order, told(invitations.KIND)) == ("a", [eve])
    joining.join_ladder(eve, club.id)
    assert (club.order, list(invitations.invitations_to(club.ladder))) == ("ae", [])
    joining.leave_ladder(eve, club.id)
    assert refused(joining.join_ladder, eve, club.id) == "not_admitted"


def test_a_declined_or_withdrawn_invitation_admits_nobody():
    club, ann, bob = Club("", admission="added"), person("ann"), person("bob")
    boss = (club.organizer, club.id)
    for name in ("ann", "bob"):
        organizing.invite_player(*boss, name)
    invitations.decline_invitation(ann, club.id)
    organizing.withdraw_invitation(*boss, bob.pk)
    for player in (ann, bob):
        assert refused(joining.join_ladder, player, club.id) == "not_admitted"
        assert refused(invitations.decline_invitation, player, club.id) == "invitation_gone"
    assert refused(organizing.invite_player, *boss, "ann") == "invitation_declined"


@pytest.fixture
def club():
    """c is one of its organizers."""
    club = Club()
    club.ladder.organization.memberships.create(player=club["c"], role="organizer")
    return club


@pytest.mark.parametrize("pair", ["ca", "dc"])
def test_an_organizer_never_decides_their_own_challenge(club, pair):
    challenge, me = club.challenge(pair), club["c"]
    other = (me, club.id, challenge.opponent_of(me).pk)
    for winner in (me.pk, None):
        assert refused(organizing.settle_challenge, me, challenge.pk, winner, "Why") == "own_case"
    assert refused(organizing.remove_player, *other, "Why") == "own_case"
    assert refused(organizing.move_player, *other, 2, "Why") == "own_case"
    organizing.settle_challenge(club.organizer, challenge.pk, me.pk, "Why")
    assert work(challenge).winner == me


def test_an_organizer_never_moves_themself_up(club):
    me = (club["c"], club.id)
    for letter, place in (("c", 1), ("c", 2), ("a", 3), ("b", 4)):
        assert refused(organizing.move_player, *me, club[letter].pk, place, "Why") == "own_case"
    organizing.move_player(*me, club["a"].pk, 2, "Why")
    organizing.move_player(*me, club["c"].pk, 4, "Why")
    assert club.order == "badc"


@pytest.mark.parametrize(("admission", "order"), [("members", "c"), ("anyone", "abc")])
def test_a_place_on_a_ladder_for_members_goes_with_the_membership(admission, order):
    club = Club("abc")
    organization = club.ladder.organization
    for player in club.players.values():
        memberships.join_organization(player, organization.pk)
    organization.ladders.update(admission=admission)
    challenge = club.challenge("ca")
    memberships.remove_member(club.organizer, organization.pk, club["a"].pk)
    memberships.leave_organization(club["b"], organization.pk)
    assert club.order == order
    assert work(challenge).ending == ("called_off" if admission == "members" else "")
