from datetime import timedelta

import pytest

from games.refusal import Refusal
from tests.tournaments.events.cup import (
    HOUR_MS,
    IN_TEAMS,
    KNOCKOUT,
    MINUTE_MS,
    Cup,
    person,
    refused,
    told,
)
from tournaments.core import clock
from tournaments.events import verification
from tournaments.events.actions.entrants import departures
from tournaments.events.actions.entrants.attendance import withdraw_entries
from tournaments.events.actions.entrants.entering import (
    check_in,
    join_event,
    return_to_event,
    withdraw_from_event,
)
from tournaments.events.actions.setup import organizing
from tournaments.events.models import Entry
from tournaments.matches.models import Outage

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time")]

LONG_SWISS = {"format": "swiss", "rounds": 4}


def invitation_of(player):
    return Entry.objects.get(members__player=player).invitation


def test_registration_opens_and_closes_on_the_events_clock(time, settings):
    settings.CLOCK_RATE = 2
    cup, ann = Cup(opens_before_s=3600, closes_before_s=300, bots=2), person()
    assert refused(join_event, ann, cup.id) == "not_open"
    assert cup.event.due_at == clock.now() + timedelta(minutes=30)
    time.run(30 * MINUTE_MS)
    join_event(ann, cup.id)
    time.run(27 * MINUTE_MS)
    assert cup.advance().event.due_at == clock.now() + timedelta(seconds=30)
    time.run(30_000)
    assert refused(join_event, person(), cup.id) == "too_late"
    assert join_event(ann, cup.id) == cup.event.entries.last()


def test_closing_at_the_start_rules_out_late_entry_even_after_an_early_start():
    cup = Cup(LONG_SWISS, people=3, max_entrants=2, closes_before_s=0).start()
    assert refused(join_event, person(), cup.id) == "too_late"
    assert (cup.waiting, told("event-no-place")) == ([], cup.people[2:])


def test_every_way_of_freeing_a_place_promotes_in_order():
    cup = Cup(bots=1, max_entrants=3)
    people = [person() for _ in range(7)]
    for player in people:
        join_event(player, cup.id)
    assert (cup.waiting, told("event-promoted")) == (people[2:], [])
    assert refused(organizing.add_bots, cup.organizer, cup.id, "easy", 1) == "event_full"
    withdraw_from_event(people[2], cup.id)
    withdraw_from_event(people[0], cup.id)
    departures.leave_events(people[1])
    withdraw_entries(cup.organizer, cup.id, [cup.event.entries.order_by("pk").first().pk])
    assert cup.waiting == people[6:]
    cup.edit(max_entrants=None)
    assert cup.placed == told("event-promoted") == people[3:]


def test_the_cap_cannot_take_anyones_place_away():
    cup = Cup(people=4)
    with pytest.raises(Refusal, match="Allow at least 4"):
        cup.edit(max_entrants=3)
    assert cup.event.max_entrants is None


def test_a_team_holds_one_place_and_moves_up_together():
    cup, partner = Cup(people=4, max_entrants=2, **IN_TEAMS), person()
    ann, bo, cy, di = cup.people
    join_event(partner, cup.id, invitation_of(cy))
    assert cup.waiting == [cy, partner, di]
    join_event(bo, cup.id, invitation_of(ann))
    assert (cup.placed, cup.waiting) == ([ann, bo, cy, partner], [di])
    assert told("event-promoted") == [cy, partner]


def test_accepting_an_invitation_from_the_waitlist_keeps_ones_place():
    cup = Cup(people=4, max_entrants=2, **IN_TEAMS)
    ann, bo, cy, di = cup.people
    join_event(ann, cup.id, invitation_of(di))
    assert (cup.placed, cup.waiting) == ([bo, di, ann], [cy])


def test_pairing_at_the_start_makes_room_for_whoever_fits():
    cup = Cup(people=5, max_entrants=2, **IN_TEAMS)
    ann, bo, cy, di, ed = cup.people
    partner = person()
    join_event(partner, cup.id, invitation_of(di))
    assert (cup.start().placed, cup.waiting) == ([ann, bo, cy, ed], [di, partner])


def test_those_who_do_not_check_in_give_way_to_those_on_the_waitlist_who_do(time):
    cup = Cup(LONG_SWISS, people=5, max_entrants=2, check_in_s=600)
    ann, bo, cy, di, ed = cup.people
    assert refused(check_in, ann, cup.id) == "check_in_closed"
    time.run(50 * MINUTE_MS)
    cup.advance()
    assert told("event-check-in") == cup.people
    for player in (ed, di, bo, bo):
        check_in(player, cup.id)
    time.run(10 * MINUTE_MS)
    assert (cup.advance().placed, cup.waiting) == ([bo, di], [ed])
    assert (told("event-no-place"), told("event-promoted")) == ([ann, cy], [di])
    assert len(cup.running) == 1


def test_the_minimum_counts_bots_and_those_who_checked_in_or_joined_meanwhile(time):
    cup, late = Cup(people=2, bots=1, min_entrants=4, check_in_s=600), person()
    time.run(55 * MINUTE_MS)
    check_in(cup.people[0], cup.id)
    join_event(late, cup.id)
    time.run(5 * MINUTE_MS)
    assert cup.advance().event.cancel_reason.endswith("at least 4 players, and 3 had checked in.")
    assert told("event-cancelled") == [*cup.people, late]


def test_check_in_is_waived_by_a_start_before_it_opens_or_an_outage_through_it(time):
    assert len(Cup(people=2, check_in_s=600).start().running) == 1
    cup = Cup(people=2, check_in_s=600)
    time.run(HOUR_MS)
    Outage.objects.create(started_at=clock.now() - timedelta(minutes=9), ended_at=clock.now())
    assert cup.advance().placed == cup.people


def test_putting_the_start_off_undoes_check_ins_and_tells_everyone():
    cup = Cup(people=2, check_in_s=7200)
    cup.edit(starts_at=clock.now() + timedelta(days=2))
    assert not cup.event.entries.exclude(checked_in_at=None).exists()
    assert told("event-moved") == cup.people


def test_late_entry_respects_the_cap_and_takes_the_place_of_someone_who_leaves():
    cup, late, later = Cup(LONG_SWISS, people=4, max_entrants=4).start(), person(), person()
    entry = join_event(late, cup.id)
    join_event(later, cup.id)
    assert cup.waiting == [late, later]
    withdraw_from_event(cup.people[0], cup.id)
    assert refused(return_to_event, cup.people[0], cup.id) == "event_full"
    assert any(entry.pk in played.sides for played in cup.play_round().running)
    assert cup.waiting == [later]
    assert (cup.play_round().waiting, told("event-no-place")) == ([], [later])
    assert None not in cup.play_out().ranks
    assert list(verification.differences()) == []


def test_a_bracket_closes_its_waitlist_with_the_first_draw():
    cup = Cup(KNOCKOUT, people=3, max_entrants=2).start()
    assert (cup.waiting, told("event-no-place")) == ([], cup.people[2:])
