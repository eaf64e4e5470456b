"""Bans and removals under the first release, which took nothing down and cost no place."""

import pytest
from django.db.models.signals import post_delete

from tests.tournaments.events.cup import KNOCKOUT, Cup, person
from tests.tournaments.events.refereeing import differences
from tests.tournaments.fair_play.court import work
from tests.tournaments.ranked.ladders.club import Club
from tournaments.core import clock
from tournaments.events.models import Event
from tournaments.fair_play import bans, moderators
from tournaments.fair_play.models import Decision
from tournaments.organizations import memberships
from tournaments.organizations.models import Membership
from tournaments.ranked.ladders import joining, organizing
from tournaments.ratings.models import Trophy
from workers.fair_play import close_the_abandoned

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time", "nudges")]


def ban_as_before(moderator, player):
    player.banned_at = clock.now()
    player.save(update_fields=["banned_at"])
    moderators.record(moderator, Decision.Action.BAN, player, "Rude")


def test_what_only_they_ran_stops_and_its_results_stay(moderator, client):
    cup = Cup(KNOCKOUT, people=2, name="Rude night", repeats="weekly").start().play_out()
    work()
    shared = Cup()
    shared.event.organization.memberships.create(player=person(), role=Membership.Role.ORGANIZER)
    for player in (cup.organizer, cup.people[0], shared.organizer):
        ban_as_before(moderator, player)
    for _ in range(2):
        close_the_abandoned()
        work()
    dates = Event.objects.filter(name="Rude night").order_by("occurrence")
    assert [one.status for one in dates] == ["finished", "cancelled"]
    assert Decision.objects.filter(action=Decision.Action.CANCEL).count() == 1
    assert (cup.ranks, Trophy.objects.get().player) == ([1, 2], cup.people[0])
    assert client.get(cup.url).status_code == 200
    assert (shared.event.status, differences()) == ("scheduled", [])

    bans.lift_ban(moderator, cup.organizer.pk, "Sorry")
    work()
    assert dates.all().last().status == "scheduled"


def test_a_former_member_loses_their_place_and_an_invited_outsider_does_not(time):
    club = Club("abcde")
    organization = club.ladder.organization
    for letter in "abcd":
        memberships.join_organization(club[letter], organization.pk)
    organization.ladders.update(admission="members")
    post_delete.disconnect(joining.drop_former_member, sender="events.Membership")
    try:
        memberships.remove_member(club.organizer, organization.pk, club["a"].pk)
        for letter in "bc":
            memberships.leave_organization(club[letter], organization.pk)
    finally:
        post_delete.connect(joining.drop_former_member, sender="events.Membership")
    memberships.join_organization(club["c"], organization.pk)
    assert club.order == "abcde"
    close_the_abandoned()
    assert club.order == "cde"

    time.jump(1000)
    organizing.invite_player(club.organizer, club.id, club["a"].user.username)
    joining.join_ladder(club["a"], club.id)
    close_the_abandoned()
    assert (club.order, differences()) == ("cdea", [])
