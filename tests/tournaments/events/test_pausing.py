from datetime import timedelta

import pytest

from tests.tournaments.events.cup import HOUR_MS, KNOCKOUT, MINUTE_MS, SWISS, Cup, refused, told
from tests.tournaments.events.staff import staff_of
from tests.tournaments.events.test_round_times import ARENA, sit_down, sweep_caps
from tournaments.core import clock
from tournaments.events.actions.control import pacing, pausing
from tournaments.events.driver.time_caps import falls_at_table
from tournaments.events.reads.downtime import read_outages
from tournaments.matches import verification
from tournaments.matches.advance import advance_match
from tournaments.matches.models import Outage
from tournaments.matches.referee.outcome import Source

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time")]


def statuses(cup):
    return [played.match.status for played in sorted(cup.running, key=lambda one: one.pk)]


def first_match(cup):
    return min(cup.running, key=lambda one: one.pk).match_id


def test_resuming_the_event_leaves_a_separately_paused_table_paused():
    cup = Cup(bots=4).start()
    pausing.pause_event(cup.organizer, cup.id, "Fire alarm")
    pausing.pause_table(staff_of(cup), cup.id, first_match(cup))
    assert statuses(cup) == ["paused", "paused"]
    pausing.resume_event(cup.organizer, cup.id)
    assert statuses(cup) == ["paused", "playing"]


def test_resuming_a_table_does_not_lift_the_pause_of_the_event():
    cup = Cup(bots=2).start()
    pausing.pause_table(cup.organizer, cup.id, first_match(cup))
    pausing.pause_event(cup.organizer, cup.id)
    pausing.resume_table(cup.organizer, cup.id, first_match(cup))
    assert statuses(cup) == ["paused"]
    pausing.resume_event(cup.organizer, cup.id)
    assert statuses(cup) == ["playing"]


def test_a_paused_event_draws_nothing_and_tells_its_players_why():
    cup = Cup(people=2).start()
    pausing.pause_event(cup.organizer, cup.id, "Lunch")
    assert told("event-paused") == cup.people
    assert (cup.play_round().rounds, cup.event.due_at) == (1, None)
    pausing.resume_event(cup.organizer, cup.id)
    assert cup.event.due_at == clock.now()
    assert cup.advance().rounds == 2


@pytest.mark.parametrize("stages", [[SWISS], [SWISS | {"rounds": 1, "qualify": 2}, KNOCKOUT]])
def test_the_break_stands_still_and_can_be_ended_early(time, stages):
    cup = Cup(*stages, bots=2, break_s=300).start().play_round()
    time.run(MINUTE_MS)
    pausing.pause_event(cup.organizer, cup.id)
    time.run(HOUR_MS)
    assert refused(pacing.end_break, cup.organizer, cup.id) == "paused"
    pausing.resume_event(cup.organizer, cup.id)
    time.run(4 * MINUTE_MS - 1000)
    assert cup.advance().running == []
    assert cup.event.due_at == clock.now() + timedelta(seconds=1)
    pacing.end_break(staff_of(cup), cup.id)
    assert len(cup.advance().running) == 1
    assert refused(pacing.end_break, cup.organizer, cup.id) == "no_break"


def test_a_short_pause_does_not_move_a_round_at_a_fixed_time(time):
    cup = Cup(bots=2, round_every_s=3600).start().play_round()
    fixed_at = cup.record.current.break_ends_at
    pausing.pause_event(cup.organizer, cup.id)
    time.run(10 * MINUTE_MS)
    pausing.resume_event(cup.organizer, cup.id)
    assert cup.advance().record.current.break_ends_at == fixed_at


def test_an_arena_clock_stands_still_and_an_outage_meanwhile_counts_once(time):
    cup = Cup(ARENA, bots=2).start()
    time.run(MINUTE_MS)
    pausing.pause_event(cup.organizer, cup.id)
    time.run(HOUR_MS)
    now, minute = clock.now(), timedelta(minutes=1)
    Outage.objects.create(started_at=now - 20 * minute, ended_at=now - 10 * minute)
    pausing.resume_event(cup.organizer, cup.id)
    time.run(MINUTE_MS)
    assert cup.record.stage_ms(cup.record.current, clock.now()) == 2 * MINUTE_MS


def test_pauses_of_the_table_and_the_event_move_the_cap_by_their_union(time):
    cup = Cup(people=2, round_cap_s=600).start()
    match_id = sit_down(cup).match_id
    pausing.pause_table(cup.organizer, cup.id, match_id)
    time.run(5 * MINUTE_MS)
    pausing.pause_event(cup.organizer, cup.id)
    assert sweep_caps(time, 10 * MINUTE_MS) == told("time-cap") == []
    pausing.resume_table(cup.organizer, cup.id, match_id)
    time.run(5 * MINUTE_MS)
    pausing.resume_event(cup.organizer, cup.id)
    assert sweep_caps(time, 10 * MINUTE_MS - 1000) == []
    assert sweep_caps(time, 2000) == [match_id]


def test_a_match_that_starts_over_has_the_whole_time_again(time):
    cup = Cup(bots=2, round_cap_s=600).start()
    pausing.pause_table(cup.organizer, cup.id, first_match(cup))
    time.run(9 * MINUTE_MS)
    (again,) = cup.play_round(source=Source.VOID).running
    cap_at = clock.now() + timedelta(minutes=10)
    time.run(MINUTE_MS)
    assert falls_at_table(cup.event, again.table, read_outages()) == cap_at


def test_an_extended_table_waits_longer_and_its_log_replays(time):
    cup = Cup(people=4, no_show_s=120).start()
    first = first_match(cup)
    assert pacing.extend_no_show(cup.organizer, cup.id, 1) == 2
    assert pacing.extend_no_show(staff_of(cup), cup.id, 5, first) == 1

    def waiting_after(ms):
        time.run(ms)
        for played in cup.running:
            advance_match(played.match_id)
        return len(cup.running)

    assert [waiting_after(ms) for ms in (179_000, 2000, 298_000, 2000)] == [2, 1, 1, 0]
    assert list(verification.differences()) == []


def test_what_cannot_be_paused_or_extended_is_refused():
    cup, other = Cup(people=1, bots=3), Cup(bots=2).start()
    assert refused(pausing.pause_event, cup.organizer, cup.id) == "not_started"
    referee, act = staff_of(cup.start()), (cup.organizer, cup.id)
    playing = next(one.match_id for one in cup.running if one.match.status == "playing")
    assert refused(pausing.pause_event, referee, cup.id) == "not_organizer"
    assert refused(pausing.pause_table, cup.people[0], cup.id, playing) == "not_referee"
    assert refused(pausing.pause_table, *act, first_match(other)) == "match_over"
    assert refused(pausing.pause_event, *act, "x" * 501) == "too_long"
    assert refused(pausing.resume_event, *act) == "not_paused"
    assert refused(pacing.extend_no_show, *act, 2, playing) == "not_waiting"
    assert refused(pacing.extend_no_show, *act, 10**30) == "bad_minutes"
