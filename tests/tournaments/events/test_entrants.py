"""Who gets in and under which name, and what an event's staff do about its entrants."""

from functools import partial

import pytest

from games.refusal import Refusal
from tests.support.racing import race
from tests.tournaments.events.cup import HOUR_MS, IN_TEAMS, Cup, person, refused, terms, told
from tests.tournaments.events.refereeing import begin
from tournaments.events.actions.entrants import admissions, attendance, bans, entering, members
from tournaments.events.actions.entrants.join_codes import replace_join_code
from tournaments.events.actions.entrants.seeding import seed_by_hand, seed_by_rating
from tournaments.events.actions.setup import organizing
from tournaments.events.models import Claim, Entry, EntryPlayer, Event
from tournaments.events.reads.lineups import read_pending
from tournaments.events.reads.seeding import seed_order
from tournaments.matches.models import Seat
from tournaments.matches.play import show_match
from tournaments.notices.models import Notice
from tournaments.organizations import audit
from tournaments.organizations.models import AuditEntry, Membership
from tournaments.players.accounts import delete_player, rename_player
from tournaments.players.guests import create_guest
from tournaments.players.models import Departure
from workers.players import settle_departure

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time")]


def names_in(cup):
    return list(cup.record.names.values())


def names_at(played):
    return {seat["name"] for seat in show_match(None, played.match_id)["seats"]}


def last_word(player):
    return Notice.objects.filter(player=player).latest("pk").text


def logged(action):
    return [line.text for line in audit.read(AuditEntry.objects.filter(action=action))]


def test_a_typed_name_that_looks_like_another_is_refused():
    cup = Cup(allows_guests=True)
    entering.join_event(create_guest("Zoé Li"), cup.id)
    for name in ("zoé li", " ZOÉ   LI ", "Zoe\u0301 Li", "\uff3aoé Li", "Zo\u200dé Li"):
        join = partial(entering.join_event, name=name)
        assert refused(join, create_guest(), cup.id) == "name_taken", name
        assert refused(admissions.add_entrant, cup.organizer, cup.id, name) == "name_taken", name
    entering.join_event(create_guest(), cup.id, name="Zoe Li")
    assert names_in(cup) == ["Zoé Li", "Zoe Li"]


def test_two_anas_differ_in_the_standings_and_at_their_match_whatever_they_rename_themselves():
    cup, first, second = Cup(allows_guests=True), create_guest("Ana"), create_guest("ana")
    for guest in (first, second):
        entering.join_event(guest, cup.id)
    rename_player(second, "Ana")
    (played,) = cup.start().running
    assert set(names_in(cup)) == names_at(played) == {"Ana", "ana (2)"}

    assert refused(members.rename_entrant, cup.organizer, cup.id, second.pk, "ANA") == "name_taken"
    members.rename_entrant(cup.organizer, cup.id, second.pk, "Ana B")
    assert set(names_in(cup)) == names_at(played) == {"Ana", "Ana B"}
    second.refresh_from_db()
    assert (second.name, told("event-renamed")) == ("Ana", [second])


@pytest.mark.django_db(transaction=True)
@pytest.mark.usefixtures("nudges")
def test_one_of_those_who_ask_for_a_name_at_the_same_moment_gets_it():
    cup = Cup(allows_guests=True)

    def join(guest, name):
        try:
            return entering.join_event(guest, cup.id, name=name) and "in"
        except Refusal as refusal:
            return refusal.code

    outcomes = race(*[partial(join, create_guest(), name) for name in ("Ana", "ana ", "Ana")])
    assert (sorted(outcomes), Entry.objects.count()) == (["in", "name_taken", "name_taken"], 1)


def test_an_account_deleted_between_rounds_keeps_a_nameless_history_and_is_not_paired_again(time):
    cup = Cup(people=4, break_s=30)
    gone, entry = cup.people[0], cup.entries[0]
    members.rename_entrant(cup.organizer, cup.id, gone.pk, "Secret Name")
    (played,) = [one for one in cup.start().running if entry in one.sides]
    cup.play_round()
    delete_player(gone)
    assert names_in(cup)[0] == "Former player"
    assert "Former player" in names_at(played)

    settle_departure(Departure.objects.get().pk)
    assert not EntryPlayer.objects.filter(folded_name__contains="secret").exists()
    assert not Seat.objects.filter(alias="Secret Name").exists()
    assert logged("entry-renamed") == ["Renamed Former player."]
    assert attendance.reinstate_entries(cup.organizer, cup.id, [entry]) == []
    time.run(30_000)
    (second,) = cup.advance().running
    assert entry not in second.sides
    assert played.match_id in cup.record.results


def test_joining_asks_for_the_current_code_a_rating_and_a_published_event():
    cup, ann = Cup(visibility="invited"), person()
    with_old_code = partial(entering.join_event, codes=[cup.event.join_code])
    assert refused(entering.join_event, ann, cup.id) == "not_invited"
    replace_join_code(cup.organizer, cup.id)
    assert refused(with_old_code, ann, cup.id) == "not_invited"
    entering.join_event(ann, cup.id, codes=[cup.event.join_code])
    assert cup.placed == [ann]

    assert refused(entering.join_event, ann, Cup(min_rating=1600).id) == "rating_needed"
    Event.objects.filter(pk=cup.id).update(status=Event.Status.DRAFT)
    assert refused(entering.join_event, cup.organizer, cup.id) == "not_published"


def test_nobody_has_a_place_until_approved_and_the_cap_still_holds():
    cup = Cup(people=5, needs_approval=True, max_entrants=2)
    assert (cup.placed, cup.waiting) == ([], [])
    assert refused(organizing.start_event, cup.organizer, cup.id) == "too_few"
    admissions.approve_entries(cup.organizer, cup.id, cup.entries[:3])
    assert (
        admissions.decline_entries(cup.organizer, cup.id, cup.entries[2:4])[0].id == cup.entries[3]
    )
    assert (cup.placed, cup.waiting) == (cup.people[:2], cup.people[2:3])
    endings = [last_word(player).rsplit(" ", 1)[1] for player in cup.people[:4]]
    assert endings == ["in.", "in.", "waitlist.", "entry."]
    assert list(read_pending(cup.start().event)) == cup.entries[4:]
    cup.play_out()
    assert "not approved in time" in last_word(cup.people[4])


def test_those_who_asked_are_let_in_when_approval_is_turned_off():
    cup = Cup(people=2, needs_approval=True)
    cup.edit(needs_approval=False)
    assert cup.placed == cup.people


def test_a_partners_invitation_does_not_get_round_approval():
    cup, ben = Cup(people=1, needs_approval=True, **IN_TEAMS), person()
    admissions.approve_entries(cup.organizer, cup.id, cup.entries)
    invitation = Entry.objects.get().invitation
    own = entering.join_event(ben, cup.id, invitation)
    assert refused(entering.join_event, ben, cup.id, invitation) == "approval_needed"
    assert cup.placed == cup.people
    admissions.approve_entries(cup.organizer, cup.id, [own.pk])
    assert entering.join_event(ben, cup.id, invitation).pk == cup.entries[0]


def test_a_bare_name_makes_a_guest_with_a_claim_link_and_an_at_sign_finds_an_account():
    cup, ann = Cup(max_entrants=2), person("ann")
    Event.objects.filter(pk=cup.id).update(status=Event.Status.DRAFT)
    add = partial(admissions.add_entrant, cup.organizer, cup.id)
    (guest,) = add("ann").players
    assert (guest.is_guest, Claim.objects.get().player) == (True, guest)
    assert add("@ANN").player == ann
    assert add(f"@{cup.organizer.name}").players == (cup.organizer,)
    assert add("Cy").entry.is_waiting
    assert [refused(add, who) for who in (f"@{cup.organizer.name}", "@nobody", "@\0", " ")] == [
        "already_entered",
        "unknown_account",
        "bad_name",
        "bad_name",
    ]
    assert not Notice.objects.exists(), "They could not open a draft."


def test_a_check_in_by_staff_before_it_opens_survives_an_edit_and_counts_at_the_start(time):
    cup = Cup(people=4, check_in_s=600)
    attendance.check_in_entries(cup.organizer, cup.id, cup.entries[:3])
    attendance.undo_check_in(cup.organizer, cup.id, cup.entries[:1])
    cup.edit(name="Another name")
    time.run(HOUR_MS)
    assert cup.advance().placed == cup.people[1:3]


def test_a_referee_checks_people_in_and_does_nothing_else():
    cup, referee = Cup(people=2), person()
    one, player = cup.entries[:1], cup.people[0].pk
    for service in (attendance.check_in_entries, attendance.undo_check_in, attendance.mark_present):
        assert refused(service, referee, cup.id, one) == "not_referee"
    Membership.objects.create(organization=cup.event.organization, player=referee, role="referee")
    assert len(attendance.check_in_entries(referee, cup.id, one)) == 1
    for service, *arguments in (
        (admissions.add_entrant, "Ana"),
        (admissions.approve_entries, one),
        (admissions.decline_entries, one),
        (admissions.fill_with_bots, "easy", 4),
        (attendance.withdraw_entries, one),
        (attendance.reinstate_entries, one),
        (members.rename_entrant, player, "Ana"),
        (members.substitute_player, player, "Ana"),
        (seed_by_hand, one[0], 2),
        (seed_by_rating,),
        (bans.ban_player, player, "Rude"),
        (bans.unban_player, player),
        (replace_join_code,),
    ):
        assert refused(service, referee, cup.id, *arguments) == "not_organizer"


def test_an_organizer_cannot_reach_the_entrants_of_another_event():
    mine, theirs = Cup(people=1), Cup(people=1)
    stranger = theirs.people[0].pk
    for service, *arguments in (
        (attendance.withdraw_entries, theirs.entries),
        (members.substitute_player, stranger, "Ana"),
        (bans.ban_player, stranger, "Rude"),
    ):
        assert refused(service, mine.organizer, mine.id, *arguments) == "no_entrant"


def test_a_seed_set_by_hand_stays_put_until_everyone_is_seeded_by_rating():
    cup = Cup(people=4)
    a, b, c, d = cup.entries
    seed_by_hand(cup.organizer, cup.id, a, 3)
    assert seed_order(cup.event) == [b, c, a, d]
    seed_by_rating(cup.organizer, cup.id)
    assert seed_order(cup.event) == [a, b, c, d]
    seed_by_hand(cup.organizer, cup.id, c, 1)
    seed_by_hand(cup.organizer, cup.id, d, 1)
    assert refused(seed_by_hand, cup.organizer, cup.id, a, 5) == "bad_seed"
    record = cup.start().record
    assert [seeding.entry_id for seeding in record.seedings(record.current)] == [d, c, a, b]


def test_staff_bring_back_the_absent_and_the_withdrawn(time):
    cup = Cup(people=4, break_s=30).start()
    absent, withdrawn = (played.sides[0] for played in cup.running)
    attendance.withdraw_entries(cup.organizer, cup.id, [withdrawn])
    assert Seat.objects.get(has_left=True).player.entered.get().entry_id == withdrawn
    cup.play_round(absent=[absent])
    (here,) = attendance.mark_present(cup.organizer, cup.id, cup.entries)
    (back,) = attendance.reinstate_entries(cup.organizer, cup.id, cup.entries)
    assert (here.id, back.id) == (absent, withdrawn)
    time.run(30_000)
    assert len(cup.advance().running) == 2


def test_a_table_that_is_still_waiting_opens_again_for_the_substitute():
    cup = Cup(people=2).start()
    late, other = cup.people
    members.substitute_player(cup.organizer, cup.id, late.pk, "Eve")
    (played,) = cup.advance().running
    assert (names_at(played), cup.rounds) == ({"Eve", other.name}, 1)


def test_withdrawing_a_substitute_forfeits_the_match_of_the_one_they_replaced():
    cup = Cup(people=2).start()
    (played,), out = cup.running, cup.people[0]
    begin(played)
    members.substitute_player(cup.organizer, cup.id, out.pk, "Eve")
    assert cup.running == [played]
    attendance.withdraw_entries(cup.organizer, cup.id, cup.entries[:1])
    result = cup.record.results[played.match_id]
    assert list(result.leavers) == [played.match.seats.get(player=out).number]


def test_a_substitute_takes_the_place_and_points_but_not_the_matches_played():
    cup = Cup(people=3, max_entrants=2).start()
    (out, other, substitute), (first,) = cup.people, cup.running
    begin(first)
    members.substitute_player(cup.organizer, cup.id, out.pk, substitute.name.upper())
    assert (cup.placed, cup.waiting) == ([substitute, other], [])
    assert "substitute has taken your place" in last_word(out)
    (second,) = cup.play_round().running
    assert names_at(first) == {out.name, other.name}
    assert names_at(second) == {substitute.name, other.name}
    record = cup.record
    leader = record.current.format.standings(record.facts_of(record.current))[0]
    assert (record.names[leader.entrant], leader.points) == (substitute.name, 1)
    assert AuditEntry.objects.get(action="entry-substituted").is_public


def test_one_member_of_a_team_is_substituted():
    cup = Cup(people=4, **IN_TEAMS).start()
    ann, ben, cy, _ = cup.people
    substitute = partial(members.substitute_player, cup.organizer, cup.id, ben.pk)
    assert refused(substitute, f"@{cy.user.username}") == "already_entered"
    substitute("Eve")
    assert names_in(cup)[0] == f"{ann.name} & Eve"
    assert "new partner" in last_word(ann)


def test_a_ban_covers_every_event_of_the_organization_and_no_other_until_it_is_lifted():
    cup, elsewhere = Cup(people=2).start(), Cup()
    rude, later = cup.people[0], organizing.create_event(cup.organizer, terms()).pk
    for event_id in (later, elsewhere.id):
        entering.join_event(rude, event_id)
    assert refused(bans.ban_player, cup.organizer, cup.id, rude.pk, " ") == "reason_needed"
    bans.ban_player(cup.organizer, cup.id, rude.pk, "Rude in chat")
    assert "Rude in chat" in last_word(rude)
    assert not AuditEntry.objects.filter(is_public=True, reason="Rude in chat").exists()
    assert dict(rude.entered.values_list("event", "entry__status")) == {
        cup.id: "withdrawn",
        elsewhere.id: "present",
    }
    for service, *arguments in (
        (entering.join_event, rude, later),
        (entering.return_to_event, rude, cup.id),
        (attendance.reinstate_entries, cup.organizer, cup.id, cup.entries),
        (admissions.add_entrant, cup.organizer, later, f"@{rude.user.username}"),
    ):
        assert refused(service, *arguments) == "banned"
    bans.unban_player(cup.organizer, later, rude.pk)
    assert entering.join_event(rude, later).event_id == later


def test_bots_fill_the_field_up_to_a_size():
    cup = Cup(people=3)
    assert admissions.fill_with_bots(cup.organizer, cup.id, "easy", 8) == 5
    assert refused(admissions.fill_with_bots, cup.organizer, cup.id, "easy", 8) == "bad_count"
    assert len(cup.placed) == 8
