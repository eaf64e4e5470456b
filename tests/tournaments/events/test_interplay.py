"""Rules that hold only because one service heeds what another has done."""

import pytest

from tests.tournaments.events.cup import SWISS, Cup, person, refused, terms, told
from tests.tournaments.events.deciding import disqualify, revoke_sanction
from tests.tournaments.events.refereeing import begin
from tests.tournaments.events.test_sanctions import seated
from tournaments.core import clock
from tournaments.events.actions.control.announcements import announce
from tournaments.events.actions.control.pausing import pause_event
from tournaments.events.actions.entrants.admissions import add_entrant
from tournaments.events.actions.entrants.answers import accept_invitation
from tournaments.events.actions.entrants.bans import ban_player
from tournaments.events.actions.entrants.claims import claim_place
from tournaments.events.actions.entrants.entering import join_event
from tournaments.events.actions.entrants.members import substitute_player
from tournaments.events.actions.setup import drafts
from tournaments.events.actions.setup.organizing import cancel_event
from tournaments.events.entries.entry_invitations import invitations_to
from tournaments.events.models import HeldDraw
from tournaments.events.reads.lineups import read_roster
from tournaments.notices.models import Notice
from tournaments.players.models import Player

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time")]


def test_a_substituted_player_takes_no_other_place_while_their_match_is_on():
    cup = Cup(SWISS | {"rounds": 4}, people=4).start()
    boss, (leaver, other, *_) = (cup.organizer, cup.id), cup.people
    for played in cup.running:
        begin(played)
    stand_in = substitute_player(*boss, leaver.pk, "Cy")

    assert refused(join_event, leaver, cup.id) == "still_playing"
    assert refused(substitute_player, *boss, other.pk, f"@{leaver.name}") == "still_playing"
    guest = add_entrant(*boss, "Di").players[0]
    assert refused(claim_place, leaver, guest.claims.get().secret) == "still_playing"
    substitute_player(*boss, stand_in.pk, f"@{leaver.name}")
    assert accept_invitation(leaver, cup.id, leaver.pk).id == cup.entries[0]


def test_revoking_a_disqualification_lifts_no_ban():
    cup = Cup(people=4).start()
    sanction = disqualify(cup.organizer, cup.id, cup.entries[0], "Rude")
    ban_player(cup.organizer, cup.id, cup.people[0].pk, "Ruder")
    revoke_sanction(cup.organizer, cup.id, sanction.pk, "The results were fair")
    assert cup.record.roster[cup.entries[0]].entry.status == "withdrawn"
    assert cup.entries[0] not in seated(cup.play_round())


def test_neither_a_link_nor_a_clone_gets_round_a_ban_from_the_site():
    cup, outsider = Cup(people=2), person()
    guest = add_entrant(cup.organizer, cup.id, "Cy").players[0]
    Player.objects.filter(pk__in=[outsider.pk, cup.people[0].pk]).update(banned_at=clock.now())
    assert refused(claim_place, outsider, guest.claims.get().secret) == "banned"
    clone = drafts.clone_event(cup.organizer, cup.id, with_entrants=True)
    assert [team.players[0] for team in read_roster(clone).values()] == [guest]
    assert [one.player for one in invitations_to(clone)] == [cup.people[1]]


def test_an_announcement_gives_no_draft_away():
    organizer = person()
    draft = drafts.draft_event(organizer, terms())
    add_entrant(organizer, draft.pk, f"@{person().name}")
    add_entrant(organizer, draft.pk, "Cy")
    announce(organizer, draft.pk, "Bring a pencil")
    assert not told("event-announcement")


def test_a_cancelled_event_is_not_paused_and_has_no_draw_to_check():
    cup = Cup(people=4, reviews_draws=True).start()
    assert told("draw-held")
    pause_event(cup.organizer, cup.id)
    cancel_event(cup.organizer, cup.id)
    assert cup.record.pause is None
    assert not HeldDraw.objects.exists()
    assert Notice.objects.get(kind="draw-held").expires_at == clock.now()


def test_a_clone_has_links_of_its_own_for_those_who_never_took_their_place():
    cup = Cup()
    absent, came = (add_entrant(cup.organizer, cup.id, name).players[0] for name in ("Cy", "Di"))
    claim_place(None, came.claims.get().secret)
    clone = drafts.clone_event(cup.organizer, cup.id, with_entrants=True)
    drafts.publish_event(cup.organizer, clone.pk)
    holder = claim_place(None, clone.claims.get().secret)
    assert holder.entered.get().name == "Cy"
    assert holder != absent


def test_deleting_a_draft_twice_is_refused():
    organizer = person()
    draft = drafts.draft_event(organizer, terms())
    drafts.delete_draft(organizer, draft.pk)
    assert refused(drafts.delete_draft, organizer, draft.pk) == "no_such_event"
