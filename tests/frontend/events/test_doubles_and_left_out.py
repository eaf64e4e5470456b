"""Mending the field: one person entered twice, a link in the wrong hands, a missed check-in."""

from datetime import timedelta

import pytest
from django.test import Client

from tests.frontend.api.program import Program, error
from tests.support.clients import browser_of
from tests.tournaments.events.cup import KNOCKOUT, MINUTE_MS, Cup, person, refused, told
from tests.tournaments.events.imports import with_address
from tournaments.core import clock
from tournaments.erasure.sweeps import sweep_expired
from tournaments.events import verification
from tournaments.events.actions.entrants import (
    admissions,
    claim_letters,
    claims,
    doubles,
    entering,
    erasing,
)
from tournaments.events.actions.setup import drafts, organizing
from tournaments.events.models import Claim, LeftOut
from tournaments.organizations import audit
from tournaments.players.models import Player

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time"), pytest.mark.slow]

SWISS = {"format": "swiss", "rounds": 4}
HINT = "Already listed? Use your card, or ask the organizer"


def listed(cup, name="Ana"):
    (player,) = admissions.add_entrant(cup.organizer, cup.id, name).players
    return cup.event.claims.get(player=player)


def names(cup):
    return [player.name for player in cup.placed if player not in cup.people]


def log(cup):
    return [line.text for line in audit.read(cup.event.audit_entries.order_by("pk"))]


def test_every_joiner_is_told_of_cards_and_a_name_alone_opens_nothing():
    cup, guest = Cup(), Client()
    card = listed(cup)
    for browser in (guest, browser_of(person())):
        assert HINT in browser.get(cup.url).text
        assert HINT in browser.get(f"/join/{cup.event.join_code}/").text
    page = guest.post(f"{cup.url}join/", {"name": "ana"}, follow=True).text
    assert "open your card" in page
    assert card.secret not in page
    assert cup.placed == [card.player]


def test_a_doubles_own_card_makes_one_entry_with_the_listed_name():
    cup, ana = Cup(), person("Ana")
    card = listed(cup)
    (entry,) = cup.record.roster
    entering.join_event(ana, cup.id)
    assert names(cup) == ["Ana", "Ana (2)"]
    browser = browser_of(ana)
    assert "make it one entry" in browser.get(card.get_absolute_url()).text
    browser.post(card.get_absolute_url())
    assert (list(cup.record.roster), cup.placed, names(cup)) == ([entry], [ana], ["Ana"])
    assert not Player.objects.filter(pk=card.player_id).exists()
    assert "Joined two entries of Ana into one." in log(cup)


def test_another_persons_card_joins_nothing_unless_that_is_asked_for():
    cup = Cup(people=1)
    accept, program = f"personal-links/{listed(cup).secret}/accept/", Program.of(cup.people[0])
    assert error(program.post(accept)) == (409, "already_entered")
    assert program.post(accept, {"is_same_person": True}).json()["entrant"]["name"] == "Ana"
    assert cup.placed == cup.people


@pytest.mark.parametrize("has_played", [False, True])
def test_an_organizer_joins_a_double_who_plays_with_a_listed_entry_that_never_came(has_played):
    cup, ana = Cup(SWISS, people=2), person("Ana")
    card = listed(cup)
    own = entering.join_event(ana, cup.id).pk
    absent = cup.event.entries.get(members__player=card.player).pk
    cup.start()
    if has_played:
        cup.play_round(absent=[absent])
    page = f"{cup.url}manage/entrants/players/{card.player_id}/"
    assert "Entered twice?" in browser_of(cup.organizer).get(page).text
    browser_of(cup.organizer).post(f"{page}merge/", {"other": "ana (2)"})
    roster = cup.record.roster
    assert (roster[own].players, roster[own].name) == ((ana,), "Ana")
    assert (roster[absent].name, roster[absent].entry.status) == ("Ana (2)", "withdrawn")
    assert cup.advance().play_out().event.status == "finished"
    assert list(verification.differences()) == []


def test_a_latecomer_takes_over_the_listed_entry_that_has_played_and_leaves_no_trace():
    cup, ana = Cup(SWISS, people=3, is_over_the_board=True), person("Ana")
    card = listed(cup)
    cup.start().play_round()
    entering.join_event(ana, cup.id)
    merge = f"events/{cup.id}/players/{ana.pk}/merge/"
    assert Program.of(cup.organizer).post(merge, {"other": card.player_id}).json()["id"] == ana.pk
    assert (cup.placed[-1], names(cup)) == (ana, ["Ana"])
    assert cup.play_out().event.status == "finished"


def test_two_entries_that_have_both_played_or_are_two_accounts_stay_apart():
    cup = Cup(SWISS, people=3)
    card, (one, two, _) = listed(cup), cup.people
    assert refused(doubles.merge_entries, cup.organizer, cup.id, one.pk, two.pk) == "two_accounts"
    cup.start().play_round()
    assert (
        refused(doubles.merge_entries, cup.organizer, cup.id, one.pk, card.player_id)
        == "both_played"
    )
    assert (
        "have both played" in browser_of(one).post(card.get_absolute_url(), {"as": "double"}).text
    )
    assert Claim.objects.get().is_open


def test_a_mistyped_address_is_changed_and_its_link_is_no_good_any_more():
    cup, wrong, right = Cup(), with_address("anna"), with_address("ana")
    player = listed(cup).player_id
    old = claim_letters.change_address(cup.organizer, cup.id, player, "anna@example.org")
    path = f"{cup.url}manage/entrants/links/{player}/address/"
    assert 'value="ana@"' in browser_of(cup.organizer).post(path, {"email": "ana@"}).text
    at = f"events/{cup.id}/personal-links/{player}/address/"
    link = Program.of(cup.organizer).put(at, {"email": "Ana@example.org"}).json()
    assert (link["email"], told("event-claim")) == ("ana@example.org", [wrong, right])
    assert refused(claims.claim_place, wrong, old.secret) == "no_such_claim"
    assert log(cup)[-1] == "Changed the address of Ana."


def test_a_place_that_the_wrong_account_claimed_is_taken_back():
    cup, wrong, right = Cup(SWISS, people=1), person("wrong"), person()
    claims.claim_place(wrong, listed(cup).secret)
    cup.start()
    path = f"{cup.url}manage/entrants/links/{wrong.pk}/"
    assert "Take the place back" in browser_of(cup.organizer).get(path).text
    page = browser_of(cup.organizer).post(f"{path}reissue/", {"take_back": 1}, follow=True).text
    card = Claim.objects.get()
    assert card.secret in page
    claims.claim_place(right, card.secret)
    assert (cup.placed[-1], names(cup), told("event-entry")) == (right, ["Ana"], [wrong])
    assert cup.running[0].match.seats.filter(player=right).exists()
    assert any(line.startswith("Took the place of") for line in log(cup))
    never_listed = f"events/{cup.id}/personal-links/{cup.people[0].pk}/reissue/"
    reply = Program.of(cup.organizer).post(never_listed, {"take_back": True})
    assert error(reply) == (409, "has_account")


def started_without(time, *stages, **changes):
    cup = Cup(*stages, people=3, check_in_s=600, **changes)
    card = listed(cup)
    time.run(55 * MINUTE_MS)
    for player in cup.people[:2]:
        entering.check_in(player, cup.id)
    time.run(5 * MINUTE_MS)
    return cup.advance(), card


def test_whoever_misses_check_in_is_logged_told_why_for_good_and_can_be_let_back_in(time):
    cup, card = started_without(time, SWISS, closes_before_s=0)
    late, desk = cup.people[2], browser_of(cup.organizer)
    assert f"Left out {late} & Ana, who had not checked in." in log(cup)
    assert "had not checked in" in Client().get(card.get_absolute_url()).text
    assert "had not checked in" in Program.of(late).get(f"events/{cup.id}/entry/").json()["message"]
    assert (
        Program.of(cup.organizer).listed(f"events/{cup.id}/left-out/", "reason")
        == ["not-checked-in"] * 2
    )
    assert "Let back in: Ana" in desk.get(f"{cup.url}manage/entrants/").text
    desk.post(f"{cup.url}manage/entrants/let-in/", {"player": card.player_id})
    assert claims.claim_place(None, card.secret) in cup.placed
    assert "Let Ana back in." in log(cup)
    cup.play_out()
    time.jump(3 * 24 * 60 * MINUTE_MS)
    assert "had not checked in" in browser_of(late).get(cup.url).text


def test_a_card_brings_back_someone_left_out_while_anyone_may_join_late(time):
    cup, card = started_without(time, SWISS)
    Client().post(card.get_absolute_url())
    assert names(cup) == ["Ana"]


def test_where_the_draws_take_nobody_more_they_can_be_a_substitute(time):
    cup, card = started_without(time, KNOCKOUT)
    assert "too late to join" in Client().get(cup.url).text
    assert refused(admissions.let_back_in, cup.organizer, cup.id, card.player_id) == "too_late"
    assert admissions.identify(cup.event, "ana") == card.player


def test_those_left_out_are_forgotten_a_month_after_the_event(time):
    cup, card = started_without(time, KNOCKOUT)
    organizing.cancel_event(cup.organizer, cup.id)
    time.jump(timedelta(days=31) // timedelta(milliseconds=1))
    sweep_expired()
    assert not LeftOut.objects.exists()
    assert not Player.objects.filter(pk=card.player_id).exists()


def test_a_card_on_the_waitlist_promises_no_place():
    cup = Cup(people=2, max_entrants=2)
    page = Client().post(listed(cup).get_absolute_url(), follow=True).text
    assert "1st on the waitlist" in page
    assert "place is yours" not in page


def test_erasing_reaches_another_event_that_left_the_person_out(time):
    first = Cup(people=2, check_in_s=600)
    card = listed(first)
    clone = drafts.clone_event(first.organizer, first.id, with_entrants=True)
    drafts.publish_event(first.organizer, clone.pk)
    ana = claims.claim_place(None, card.secret)
    for player in first.people:
        entering.join_event(player, clone.pk)
    time.jump(clock.to_ms(clone.starts_at) - clock.now_ms() - MINUTE_MS)
    for player in first.people:
        entering.check_in(player, clone.pk)
    organizing.start_event(first.organizer, clone.pk)
    assert clone.left_out.get().name == "Ana"

    erasing.erase_entrants(first.organizer, first.id, [ana.pk])
    assert (LeftOut.objects.count(), Claim.objects.count()) == (0, 0)


@pytest.mark.parametrize("needs_approval", [False, True])
def test_whoever_waited_for_a_private_event_can_read_why_it_was_cancelled(needs_approval):
    cup, waiter = Cup(people=2, max_entrants=2), person()
    cup.edit(visibility="invited", needs_approval=needs_approval)
    entering.join_event(waiter, cup.id, codes=[cup.event.join_code])
    organizing.cancel_event(cup.organizer, cup.id, "The hall is flooded.")
    assert waiter in told("event-cancelled")
    for page in (cup.url, "/events/", "/"):
        assert "The hall is flooded." in browser_of(waiter).get(page).text
        assert "The hall is flooded." not in browser_of(person()).get(page).text


def test_the_wrong_account_keeps_its_matches_under_its_own_name():
    cup, wrong = Cup(SWISS, people=1), person("wrong")
    claims.claim_place(wrong, listed(cup).secret)
    (first,) = cup.start().running
    cup.play_round()
    claims.reissue_claim(cup.organizer, cup.id, wrong.pk, take_back=True)

    assert "Took the place of Ana back from the account wrong." in log(cup)
    sat = {team.name for team in cup.record.sitters.in_match(first).values()}
    assert (sat, names(cup)) == ({"wrong", cup.people[0].name}, ["Ana"])
