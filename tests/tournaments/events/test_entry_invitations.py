"""No account is entered by anything that it has not accepted."""

from dataclasses import replace

import pytest

from tests.tournaments.events.cup import (
    HOUR_MS,
    IN_TEAMS,
    KNOCKOUT,
    Cup,
    person,
    refused,
    terms,
    told,
)
from tournaments.events.actions.entrants import attendance, entering
from tournaments.events.actions.entrants.admissions import add_entrant, withdraw_invitation
from tournaments.events.actions.entrants.answers import accept_invitation, decline_invitation
from tournaments.events.actions.entrants.members import substitute_player
from tournaments.events.actions.setup import drafts, organizing
from tournaments.events.entries.entry_invitations import KIND, invitations_for, invitations_to
from tournaments.events.reads.lineups import read_roster
from tournaments.events.rights import may_see
from tournaments.notices.models import Notice
from tournaments.players.models import Player

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time")]


def invite(cup, player):
    return add_entrant(cup.organizer, cup.id, f"@{player.name}")


def statuses(event):
    return [(one.player, one.status) for one in invitations_to(event)]


def test_an_invited_account_is_told_once_and_is_not_seated():
    cup, ann = Cup(people=2), person("ann")
    assert invite(cup, ann) == invite(cup, ann)
    assert told(KIND) == [ann]
    assert Notice.objects.get(kind=KIND).text.endswith("invites you to play in Club night.")
    assert [one.event for one in invitations_for(ann)] == [cup.event]
    cup.start().play_out()
    assert not ann.seats.exists()
    assert list(invitations_for(ann)) == []
    assert refused(accept_invitation, ann, cup.id, ann.pk) == "event_over"


@pytest.mark.parametrize("by_joining", [False, True])
def test_accepting_overrides_the_events_limits(by_joining):
    limits = {"needs_approval": True, "min_rating": 2000, "opens_before_s": 600}
    cup, ann = Cup(visibility="invited", **limits), person()
    assert not may_see(ann, cup.event)
    invite(cup, ann)
    assert may_see(ann, cup.event)
    for _ in range(2):
        if by_joining:
            entering.join_event(ann, cup.id)
        else:
            accept_invitation(ann, cup.id, ann.pk)
    assert (cup.placed, statuses(cup.event), list(invitations_for(ann))) == ([ann], [], [])
    entering.withdraw_from_event(ann, cup.id)
    assert refused(accept_invitation, ann, cup.id, ann.pk) == "invitation_gone"


def test_only_the_invited_can_answer():
    cup, ann, bob = Cup(), person(), person()
    invite(cup, ann)
    for actor, player in ((cup.organizer, ann), (bob, ann), (bob, bob)):
        for answer in (accept_invitation, decline_invitation):
            assert refused(answer, actor, cup.id, player.pk) == "invitation_gone"


def test_an_invitation_holds_no_place_in_a_full_event():
    cup, ann = Cup(people=1, max_entrants=2), person()
    invite(cup, ann)
    entering.join_event(person(), cup.id)
    assert accept_invitation(ann, cup.id, ann.pk).entry.is_waiting


def test_an_invitation_lapses_when_late_entry_ends():
    cup, ann = Cup(KNOCKOUT, people=2), person()
    cup.edit(visibility="invited")
    invite(cup, ann)
    cup.start()
    assert (statuses(cup.event), list(invitations_for(ann))) == ([(ann, "lapsed")], [])
    assert may_see(ann, cup.event)
    assert refused(accept_invitation, ann, cup.id, ann.pk) == "too_late"


def test_a_declined_or_withdrawn_invitation_opens_nothing(time):
    cup, ann, bob = Cup(visibility="invited"), person(), person()
    for player in (ann, bob):
        invite(cup, player)
    decline_invitation(ann, cup.id, ann.pk)
    assert refused(withdraw_invitation, bob, cup.id, bob.pk) == "not_organizer"
    withdraw_invitation(cup.organizer, cup.id, bob.pk)
    assert statuses(cup.event) == [(ann, "declined")]
    for player in (ann, bob):
        assert not may_see(player, cup.event)
        assert refused(accept_invitation, player, cup.id, player.pk) == "invitation_gone"
        assert refused(withdraw_invitation, cup.organizer, cup.id, player.pk) == "invitation_gone"
    assert refused(invite, cup, ann) == "invitation_declined"
    time.jump(25 * HOUR_MS)
    assert invite(cup, ann).is_open


def test_nobody_can_be_flooded(settings):
    settings.LIMITS = replace(settings.LIMITS, invitations_to_one_person=2, invitations_a_day=3)
    boss, ann = person(), person("ann")
    first, second, third = (organizing.create_event(boss, terms()).pk for _ in range(3))
    for event_id in (first, second):
        add_entrant(boss, event_id, "@ann")
    assert refused(add_entrant, boss, third, "@ann") == "too_many_invitations"
    add_entrant(boss, third, f"@{person().name}")
    assert refused(add_entrant, boss, third, f"@{person().name}") == "too_many_invitations"
    assert len(invitations_for(ann)) == 2


def test_a_draft_holds_its_invitations_until_it_is_published():
    boss, ann = person(), person("ann")
    draft = drafts.draft_event(boss, terms())
    add_entrant(boss, draft.pk, "@ann")
    assert (told(KIND), list(invitations_for(ann)), may_see(ann, draft)) == ([], [], False)
    assert refused(accept_invitation, ann, draft.pk, ann.pk) == "not_published"
    drafts.publish_event(boss, draft.pk)
    assert told(KIND) == [ann]
    assert accept_invitation(ann, draft.pk, ann.pk).players == (ann,)


def test_a_bots_owner_answers_for_it_and_an_organizer_needs_no_invitation():
    cup, owner = Cup(bot_policy="mixed", visibility="invited"), person()
    theirs = Player.objects.create(name="Buzz", owner=owner)
    own = Player.objects.create(name="Fuzz", owner=cup.organizer)
    for player in (theirs, own, cup.organizer):
        invite(cup, player)
    assert (cup.placed, told(KIND)) == ([own, cup.organizer], [owner])
    assert [one.player for one in invitations_for(owner)] == [theirs]
    assert accept_invitation(owner, cup.id, theirs.pk).players == (theirs,)


def test_a_substitute_takes_over_only_on_accepting():
    cup, ann, bob = Cup(people=2).start(), person("ann"), person("bob")
    leaver = cup.people[0]
    for who in ("@ann", "@bob"):
        substitute_player(cup.organizer, cup.id, leaver.pk, who)
    cup.play_round()
    assert cup.placed == cup.people
    assert accept_invitation(ann, cup.id, ann.pk).id == cup.entries[0]
    assert ann.seats.count() == 1
    assert refused(accept_invitation, bob, cup.id, bob.pk) == "invitation_gone"


def test_a_clone_invites_its_accounts_and_partners_find_each_other_again():
    cup, bob = Cup(people=1, **IN_TEAMS), person()
    (ann,) = cup.people
    entering.join_event(bob, cup.id, cup.event.entries.get().invitation)
    add_entrant(cup.organizer, cup.id, "Cy")
    clone = drafts.clone_event(cup.organizer, cup.id, with_entrants=True)
    drafts.publish_event(cup.organizer, clone.pk)
    assert [team.name for team in read_roster(clone).values()] == ["Cy"]
    assert told(KIND) == [ann, bob]
    accept_invitation(bob, clone.pk, bob.pk)
    assert accept_invitation(ann, clone.pk, ann.pk).players == (bob, ann)


def test_only_someone_who_withdrew_can_take_that_back():
    cup = Cup(people=4).start()
    (ann, *_), (anns, bobs, *_) = cup.people, cup.entries
    entering.withdraw_from_event(ann, cup.id)
    attendance.withdraw_entries(cup.organizer, cup.id, [bobs])
    boss = (cup.organizer, cup.id)
    assert refused(attendance.reinstate_entries, *boss, [anns]) == "withdrew_themself"
    assert len(attendance.reinstate_entries(*boss, [bobs])) == 1
    entering.return_to_event(ann, cup.id)
    attendance.withdraw_entries(*boss, [anns])
    assert len(attendance.reinstate_entries(*boss, [anns])) == 1
