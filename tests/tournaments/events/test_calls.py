import pytest

from tests.tournaments.events.cup import Cup, person, refused, told
from tests.tournaments.events.staff import staff_of
from tournaments.core import clock
from tournaments.events.actions.control import announcements, calls
from tournaments.events.actions.entrants.departures import leave_events
from tournaments.events.actions.setup.organizing import cancel_event
from tournaments.events.decisions.restarts import restart_match
from tournaments.events.driver.wakeups import note_results
from tournaments.notices.models import Notice
from tournaments.organizations.models import Membership

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time")]


def standing(kind):
    notices = Notice.objects.filter(kind=kind, expires_at__gt=clock.now())
    return [notice.text for notice in notices]


def test_a_call_rings_the_staff_once_and_its_answer_reaches_the_player():
    cup = Cup(people=2).start()
    referee, caller = staff_of(cup), cup.people[0]
    staff_of(cup, Membership.Role.MEMBER)
    call = calls.call_referee(caller, cup.id)
    assert calls.call_referee(caller, cup.id, " My\0 die  is stuck ") == call
    call.refresh_from_db()
    assert (call.message, call.match_id) == ("My die is stuck", cup.running[0].match_id)
    assert sorted(told("referee-call"), key=lambda one: one.pk) == [cup.organizer, referee]

    calls.take_call(referee, cup.id, call.pk)
    assert told("call-taken") == [caller]
    calls.answer_call(referee, cup.id, call.pk, "Reload.")
    assert standing("call-answered") == ["The referee says: Reload."]
    assert standing("referee-call") == []
    assert refused(calls.answer_call, cup.organizer, cup.id, call.pk, "No.") == "call_closed"
    assert calls.call_referee(caller, cup.id) != call


def test_only_entrants_call_and_only_their_own_staff_answer():
    cup, other = Cup(people=2).start(), Cup()
    assert refused(calls.call_referee, person(), cup.id) == "not_entered"
    call = calls.call_referee(cup.people[0], cup.id)
    assert refused(calls.answer_call, cup.people[1], cup.id, call.pk) == "not_referee"
    assert refused(calls.take_call, other.organizer, other.id, call.pk) == "call_closed"
    calls.cancel_call(cup.people[0], cup.id)
    assert calls.latest_call(cup.people[0], cup.event) is None


def settled_by_a_worker(cup):
    (played,) = cup.running
    cup.decide(played)
    note_results([cup.record.results[played.match_id]])


@pytest.mark.parametrize(
    "end",
    [
        settled_by_a_worker,
        lambda cup: cup.play_round(absent=cup.entries[1:]),
        lambda cup: restart_match(cup.organizer, cup.id, cup.running[0].match_id, "Stuck"),
        lambda cup: cancel_event(cup.organizer, cup.id, "Fire drill"),
    ],
)
def test_a_call_ends_with_its_match(end):
    cup = Cup(people=2).start()
    call = calls.call_referee(cup.people[0], cup.id)
    end(cup)
    call.refresh_from_db()
    assert call.closed_at
    assert (standing("referee-call"), told("call-ended")) == ([], [cup.people[0]])


def test_a_call_from_between_rounds_rings_again_from_the_next_table():
    cup = Cup(people=2)
    call = calls.call_referee(cup.people[0], cup.id)
    (played,) = cup.start().running
    assert calls.call_referee(cup.people[0], cup.id).match_id == played.match_id
    assert standing("referee-call") == [f"{played.table.title} calls a referee in Club night."]
    assert list(cup.event.calls.all()) == [call]


def test_calls_go_with_a_deleted_account():
    cup = Cup(people=2).start()
    calls.call_referee(cup.people[0], cup.id, "I am Ann Smith")
    assert [call["message"] for call in calls.calls_of(cup.people[0])] == ["I am Ann Smith"]
    leave_events(cup.people[0])
    assert not cup.event.calls.exists()


def test_an_announcement_reaches_every_entrant_until_it_is_taken_down():
    cup = Cup(people=2, bots=1)
    assert refused(announcements.announce, cup.organizer, cup.id, "\0 ") == "text_needed"
    made = announcements.announce(staff_of(cup), cup.id, "Pizza {at} eight")
    assert standing("event-announcement") == ["Club night: Pizza {at} eight"] * 2
    announcements.remove_announcement(cup.organizer, cup.id, made.pk)
    assert standing("event-announcement") == list(cup.event.announcements.all()) == []
