"""An event whose players lose their connections together, while the site stays up."""

from datetime import timedelta

import pytest

from tests.support.workers import do_due_work
from tests.tournaments.events.cup import KNOCKOUT, MINUTE_MS, SWISS, Cup, told
from tournaments.core import clock
from tournaments.core.due import lease
from tournaments.events.actions.control import pausing
from tournaments.events.actions.control.cut_offs import watch_events
from tournaments.events.actions.entrants import entering
from tournaments.events.actions.setup import organizing
from tournaments.events.driver.time_caps import enforce_caps
from tournaments.events.models import TableMatch
from tournaments.matches import play
from tournaments.matches.advance import advance_match
from tournaments.matches.models import Connection, LogEntry, Match, Outage, Presence, Result
from tournaments.players.models import Player

pytestmark = pytest.mark.django_db

PAIRS = {**SWISS, "table_size": 2}


class Hall:
    """Stands in for the web process that hears the players, and for the workers."""

    def __init__(self, time):
        self.time = time
        time.beat()

    def connect(self, *players):
        self._hear(players, None)

    def drop(self, *players):
        self._hear(players, clock.now())

    def _hear(self, players, until):
        for player in players:
            here = {"node": "elsewhere", "defaults": {"until": until}}
            Connection.objects.update_or_create(player_id=player.pk, **here)
            for seat in player.seats.filter(match__ended_at=None):
                if until is None:
                    play.attend_match(player, seat.match_id)
                    Presence.objects.filter(node="http").delete()
                Presence.objects.update_or_create(match=seat.match, seat=seat.number, **here)

    def wait(self, *steps_ms):
        for ms in steps_ms:
            self.time.run(ms)
            watch_events()
            for match in Match.objects.filter(ended_at=None):
                advance_match(match.pk)
            do_due_work()

    def stay_cut_off(self, minutes):
        self.wait(8_000, *[MINUTE_MS] * minutes)


@pytest.fixture
def hall(time):
    return Hall(time)


def in_play(hall, *stages, **terms):
    cup = Cup(*stages or [PAIRS], **terms).start()
    hall.connect(*cup.people)
    return cup


def pauses(cup):
    return {play.show_match(None, played.match_id)["paused_by"] for played in cup.running}


def test_it_pauses_calls_its_staff_and_goes_on_when_most_are_back(hall, client):
    cup = in_play(hall, people=5, bots=1)
    hall.drop(*cup.people)
    hall.stay_cut_off(minutes=8)
    assert (pauses(cup), len(cup.running)) == ({"event_cut_off"}, 3)
    assert told("event-cut-off") == [cup.organizer]
    assert set(told("event-paused")) == set(cup.people)
    client.force_login(cup.organizer.user)
    for path in (cup.url, f"{cup.url}manage/control/"):
        assert "Most players lost their connection" in client.get(path).text

    hall.connect(*cup.people[:2])
    hall.wait(0, 2 * MINUTE_MS)
    assert cup.record.pause
    hall.connect(cup.people[2])
    hall.wait(0, 9_999)
    assert cup.record.pause
    hall.wait(1)
    assert (cup.record.pause, pauses(cup)) == (None, {None})
    assert not Result.objects.exists()
    assert not LogEntry.objects.filter(kind="timed_out").exists()
    hall.wait(8_000)
    assert cup.record.pause is None


@pytest.mark.parametrize(
    ("people", "bots", "dropping", "apart_ms"), [(4, 0, 2, 0), (1, 3, 1, 0), (3, 1, 3, 10_001)]
)
def test_it_takes_most_of_them_two_or_more_and_together(people, bots, dropping, apart_ms, hall):
    cup = in_play(hall, people=people, bots=bots)
    for player in cup.people[:dropping]:
        hall.drop(player)
        hall.wait(apart_ms)
    hall.wait(10_000)
    assert not cup.event.pauses.exists()


def test_those_who_were_not_connected_do_not_count(hall):
    cup = Cup(PAIRS, people=6).start()
    hall.connect(*cup.people[:3])
    hall.drop(*cup.people[:2])
    hall.stay_cut_off(minutes=4)
    assert (pauses(cup), Result.objects.count()) == ({"event_cut_off"}, 0)


def test_a_change_of_page_pauses_nothing(hall):
    cup = in_play(hall, people=4)
    hall.drop(*cup.people)
    hall.wait(7_000)
    assert not cup.event.pauses.exists()


def test_one_of_two_cannot_hold_the_other_up(hall):
    cup = in_play(hall, people=2)
    hall.drop(*cup.people)
    hall.stay_cut_off(minutes=1)
    hall.connect(cup.people[0])
    hall.wait(0, MINUTE_MS)
    assert (cup.record.pause, pauses(cup)) == (None, {None})


def test_the_bots_of_one_owner_are_one_person(hall):
    cup = in_play(hall, people=4)
    puppets = cup.people[1:]
    Player.objects.filter(pk__in=[one.pk for one in puppets]).update(owner=cup.organizer, user=None)
    hall.drop(*puppets)
    hall.wait(10_000)
    assert not cup.event.pauses.exists()


def test_whoever_was_overruled_twice_pauses_it_no_more(hall):
    cup = in_play(hall, people=4)
    for is_paused in (True, True, False):
        hall.connect(*cup.people)
        hall.wait(1_000)
        hall.drop(*cup.people[:3])
        hall.wait(9_000)
        assert bool(cup.record.pause) is is_paused
        if is_paused:
            pausing.resume_event(cup.organizer, cup.id)
            hall.wait(0)
            assert cup.record.pause is None


def test_an_organizer_can_take_the_pause_over(hall):
    cup = in_play(hall, people=2)
    hall.drop(*cup.people)
    hall.stay_cut_off(minutes=1)
    pausing.pause_event(cup.organizer, cup.id, "Lunch")
    hall.connect(*cup.people)
    hall.wait(0, MINUTE_MS)
    assert (cup.record.pause.reason, pauses(cup)) == ("Lunch", {"organizer"})
    pausing.resume_event(cup.organizer, cup.id)
    assert pauses(cup) == {None}


def test_between_rounds_nobody_becomes_a_no_show(hall):
    cup = in_play(hall, people=4, break_s=30).play_round()
    hall.drop(*cup.people)
    hall.stay_cut_off(minutes=4)
    assert cup.rounds == 1
    hall.connect(*cup.people)
    hall.wait(0, 29_000)
    assert cup.rounds == 1
    hall.wait(1_000)
    assert (cup.rounds, pauses(cup)) == (2, {None})


def test_a_class_may_close_its_tablets_for_a_break(hall):
    cup = in_play(hall, people=4, break_s=300).play_round()
    hall.drop(*cup.people)
    hall.wait(10_000, 4 * MINUTE_MS)
    hall.connect(*cup.people)
    hall.wait(50_000)
    assert (cup.rounds, cup.event.pauses.count()) == (2, 0)


def test_a_class_that_is_back_late_does_not_get_its_whole_break_again(hall):
    cup = in_play(hall, people=4, break_s=300).play_round()
    hall.drop(*cup.people)
    hall.wait(280_000, MINUTE_MS)
    assert cup.rounds == 1
    hall.connect(*cup.people)
    hall.wait(0, 30_000)
    assert cup.rounds == 2


def test_tablets_may_be_closed_while_an_organizer_checks_the_draw(hall):
    cup = in_play(hall, people=4, reviews_draws=True)
    hall.drop(*cup.people)
    hall.stay_cut_off(minutes=2)
    assert not cup.event.pauses.exists()


@pytest.mark.parametrize("check_in_s", [None, 600])
def test_phones_may_lock_while_they_wait_for_the_start(check_in_s, hall):
    cup = Cup(PAIRS, people=4, check_in_s=check_in_s)
    hall.wait(55 * MINUTE_MS)
    for player in cup.people if check_in_s else ():
        entering.check_in(player, cup.id)
    hall.drop(*cup.people)
    hall.stay_cut_off(minutes=4)
    hall.connect(*cup.people)
    hall.wait(52_000)
    assert (len(cup.running), cup.event.pauses.count()) == (2, 0)


def test_a_slow_network_has_time_to_load_the_tables(hall):
    cup = Cup(PAIRS, people=4).start()
    hall.drop(*cup.people)
    hall.wait(29_000)
    assert not cup.event.pauses.exists()
    hall.wait(1_000)
    assert pauses(cup) == {"event_cut_off"}


def test_programs_may_poll_slowly_but_their_network_may_fail_too(hall):
    cup = Cup(PAIRS, people=4, game="bee-careful", options={"pace": "relaxed"}).start()
    for played in cup.running:
        for seat in played.match.seats.all():
            play.attend_match(seat.player, played.match_id)
    hall.wait(1_000, 0)
    while not LogEntry.objects.filter(kind="cut_off").exists():
        assert (cup.event.pauses.count(), pauses(cup)) == (0, {None})
        hall.wait(5_000)
    assert clock.now() > cup.event.started_at + timedelta(seconds=30)
    hall.wait(*[10_000] * 4)
    assert pauses(cup) == {"event_cut_off"}


def test_a_crowd_of_guests_keeps_the_others_waiting_for_fifteen_minutes_in_all(hall, client):
    cup = in_play(hall, people=4)
    guests = cup.people[1:]
    hall.drop(*guests)
    hall.wait(8_000, 0, 10 * MINUTE_MS)
    hall.connect(*guests)
    hall.wait(0, 1_000)
    hall.drop(*guests)
    hall.wait(8_000, 0, 5 * MINUTE_MS - 1)
    client.force_login(cup.organizer.user)
    assert "It goes on without them in" in client.get(f"{cup.url}manage/control/").text
    hall.wait(1)
    assert cup.record.pause is None
    hall.connect(*guests)
    hall.drop(*guests)
    hall.wait(9_000)
    assert cup.record.pause is None


def test_it_waits_longer_when_its_staff_are_cut_off_too(hall):
    cup = in_play(hall, people=4)
    hall.drop(cup.organizer, *cup.people[1:])
    hall.stay_cut_off(minutes=20)
    hall.connect(cup.organizer)
    hall.wait(0, 14 * MINUTE_MS)
    assert cup.record.pause


def test_the_first_to_return_from_a_long_outage_does_not_end_the_pause(hall):
    cup = in_play(hall, people=4)
    hall.drop(*cup.people)
    hall.wait(8_000, 0, 40 * MINUTE_MS)
    hall.connect(cup.people[0])
    hall.wait(0, 14 * MINUTE_MS)
    assert cup.record.pause


def test_an_organizer_can_keep_the_start_on_hold(hall):
    cup = Cup(PAIRS, people=2)
    hall.wait(59 * MINUTE_MS)
    hall.drop(*cup.people)
    hall.wait(40_000)
    pausing.pause_event(cup.organizer, cup.id, "New router")
    hall.connect(*cup.people)
    hall.wait(0, 5 * MINUTE_MS)
    assert cup.event.is_scheduled
    pausing.resume_event(cup.organizer, cup.id)
    hall.wait(30_000)
    assert len(cup.running) == 1


def test_a_tables_own_pause_moves_its_time_cap(hall):
    cup = in_play(hall, people=4, round_cap_s=180)
    cut, other = cup.running
    people = [seat.player for seat in cut.match.seats.all()]
    hall.drop(*people)
    hall.wait(4_000)
    pausing.pause_table(cup.organizer, cup.id, other.match_id)
    hall.wait(4 * MINUTE_MS)
    hall.connect(*people)
    hall.wait(0)
    enforce_caps(lease(TableMatch.objects.all()))
    assert not LogEntry.objects.filter(kind="capped").exists()
    cut.refresh_from_db()
    assert cut.due_at == clock.now() + timedelta(seconds=180 - 4 - 60)


def test_people_may_go_home_together_in_a_long_break(hall):
    cup = in_play(hall, people=4, break_s=3600).play_round()
    hall.drop(*cup.people)
    hall.wait(10_000, 56 * MINUTE_MS, 4 * MINUTE_MS)
    assert (cup.rounds, cup.event.pauses.count()) == (2, 0)


def test_those_who_are_out_may_go_home_together(hall):
    cup = in_play(hall, {**KNOCKOUT, "table_size": 2}, people=8).play_round().play_round()
    hall.drop(*cup.people[2:])
    hall.wait(10_000)
    assert (len(cup.running), cup.event.pauses.count()) == (1, 0)
    hall.connect(*cup.people[:2])
    hall.wait(1_000)
    hall.drop(*cup.people[:2])
    hall.wait(8_000)
    assert pauses(cup) == {"event_cut_off"}


def test_at_check_in_the_start_waits_and_nobody_is_left_out(hall, client):
    cup = Cup(PAIRS, people=4, check_in_s=600)
    hall.wait(58 * MINUTE_MS)
    hall.connect(*cup.people)
    hall.drop(*cup.people)
    hall.stay_cut_off(minutes=4)
    assert "The start is on hold" in client.get(cup.url).text
    hall.connect(*cup.people)
    hall.wait(0, 2 * MINUTE_MS - 1)
    for player in cup.people:
        entering.check_in(player, cup.id)
    hall.wait(1)
    assert (len(cup.running), set(cup.placed)) == (2, set(cup.people))


def test_an_organizer_can_start_it_all_the_same(hall):
    cup = Cup(PAIRS, people=2)
    hall.wait(58 * MINUTE_MS)
    hall.drop(*cup.people)
    hall.stay_cut_off(minutes=2)
    assert cup.record.pause
    organizing.start_event(cup.organizer, cup.id)
    hall.wait(0)
    assert (cup.record.pause, len(cup.running)) == (None, 1)


def test_after_the_sites_own_outage_they_have_a_moment_to_come_back(hall, time):
    cup = in_play(hall, people=4)
    hall.drop(*cup.people)
    went_down = clock.now()
    time.jump(MINUTE_MS)
    watch_events()
    Outage.objects.create(started_at=went_down, ended_at=clock.now())
    hall.wait(17_000)
    assert cup.record.pause is None
    hall.wait(1_000)
    assert cup.record.pause


@pytest.mark.parametrize(
    "stages",
    [[PAIRS], [KNOCKOUT], [{**PAIRS, "qualify": 2}, KNOCKOUT], [{"format": "round-robin"}]],
)
def test_an_event_in_which_play_began_is_not_cancelled_even_if_nobody_returns(stages, hall):
    cup = in_play(hall, *stages, people=2, game="hummingbirds")
    hall.drop(*cup.people)
    hall.wait(8_000, 119 * MINUTE_MS)
    assert cup.record.pause
    hall.wait(*[MINUTE_MS] * 12)
    assert cup.event.status == "finished"
