from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.tournaments.events.cup import HOUR_MS, KNOCKOUT, MINUTE_MS, SWISS, Cup, refused, told
from tournaments.core import clock
from tournaments.core.due import lease
from tournaments.events.actions.entrants import entering
from tournaments.events.actions.setup import organizing
from tournaments.events.driver.time_caps import enforce_caps
from tournaments.events.models import TableMatch
from tournaments.matches import rulings
from tournaments.matches.advance import advance_match
from tournaments.matches.models import LogEntry, Outage
from tournaments.matches.play import attend_match
from tournaments.notices.models import Notice
from tournaments.notices.words import in_words

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time")]

ARENA = {"format": "arena", "minutes": 5}


def run_until_due(time, cup):
    time.run(clock.to_ms(cup.event.due_at) - clock.now_ms())
    return cup.advance().advance()


def sweep_caps(time, after_ms):
    """The matches that have been capped so far."""
    time.run(after_ms)
    for keys in [lease(TableMatch.objects.all())] * 2:
        enforce_caps(keys)
    return list(LogEntry.objects.filter(kind="capped").values_list("match", flat=True))


def sit_down(cup):
    (played,) = cup.running
    for player in cup.people:
        attend_match(player, played.match_id)
    return played


def test_each_reminder_is_sent_once_at_its_time(time):
    cup = Cup(people=1, bots=1, starts_at=clock.now() + timedelta(days=3), check_in_s=600)
    sent = []
    while run_until_due(time, cup).event.is_scheduled:
        notice = Notice.objects.get(expires_at__gt=clock.now())
        sent.append((cup.event.starts_at - clock.now(), notice.kind, bool(notice.letter)))
        if cup.event.is_checking_in:
            entering.check_in(cup.people[0], cup.id)
    assert sent == [
        (timedelta(days=1), "event-reminder", True),
        (timedelta(minutes=15), "event-reminder", True),
        (timedelta(minutes=10), "event-check-in", True),
        (timedelta(seconds=30), "event-countdown", False),
    ]
    assert Notice.objects.exclude(kind="seated").count() == len(sent)


def test_a_worker_that_comes_late_sends_only_the_latest_and_cancelling_retracts_it(time):
    cup = Cup(people=1, starts_at=clock.now() + timedelta(days=3))
    time.run(72 * HOUR_MS - MINUTE_MS)
    cup.advance()
    assert Notice.objects.count() == 1
    organizing.cancel_event(cup.organizer, cup.id)
    assert Notice.objects.get(expires_at__gt=clock.now()).kind == "event-cancelled"


def test_a_reminder_does_not_displace_the_news_of_a_place(time):
    cup = Cup(people=3, max_entrants=2)
    entering.withdraw_from_event(cup.people[0], cup.id)
    run_until_due(time, cup)
    standing = cup.people[2].notices.filter(expires_at__gt=clock.now())
    assert {notice.kind for notice in standing} == {"event-promoted", "event-reminder"}


@pytest.mark.parametrize(("break_s", "left_ms"), [(10, 10_000), (300, 30_000)])
def test_only_those_who_will_play_get_a_countdown_to_the_round(time, break_s, left_ms):
    cup = Cup(KNOCKOUT, people=4, break_s=break_s).start().play_round()
    while not cup.running:
        run_until_due(time, cup)
    assert set(told("event-countdown")) == set(cup.people[:2])
    facts = Notice.objects.filter(kind="event-countdown").values_list("facts__ms_left", flat=True)
    assert list(facts) == [left_ms] * 2


def test_fixed_times_hold_across_a_late_start_an_overrun_and_a_cut(time):
    cup = Cup(SWISS | {"rounds": 3, "qualify": 2}, KNOCKOUT, bots=4, round_every_s=1200, break_s=60)
    starts_at, began = cup.event.starts_at, []
    time.run(HOUR_MS + 900)
    cup.advance()
    for minutes in (5, 22, 3):
        time.run(minutes * MINUTE_MS)
        cup.play_round()
        while not cup.running:
            run_until_due(time, cup)
        began.append((clock.now() - starts_at) / timedelta(minutes=1))
    assert began == [20, 43, 60]


def test_weekly_rounds_keep_their_local_hour_and_are_announced_by_mail(time):
    time.jump(clock.to_ms(datetime(2031, 3, 5, tzinfo=UTC)) - clock.now_ms())
    cup = Cup(people=2, round_every_s=604_800, time_zone="America/New_York")
    time.run(HOUR_MS)
    cup.advance().play_round()
    assert cup.record.current.break_ends_at == cup.event.starts_at + timedelta(days=7, hours=-1)
    run_until_due(time, cup)
    (letter,) = in_words([Notice.objects.filter(kind="event-reminder")[0].letter])
    assert letter.endswith("Tuesday 11 March 2031 at 20:00 (America/New York).")


def test_the_cap_warns_and_then_falls_once_on_the_events_clock(time, settings):
    settings.CLOCK_RATE = 2
    cup = Cup(people=2, round_cap_s=600).start()
    played = sit_down(cup)
    assert (sweep_caps(time, 269_000), told("time-cap")) == ([], [])
    assert (sweep_caps(time, 30_000), len(told("time-cap"))) == ([], 2)
    assert (sweep_caps(time, 1300), len(told("time-cap"))) == ([played.match_id], 4)
    assert TableMatch.objects.get().due_at is None


def test_warning_many_tables_takes_no_more_queries_than_warning_one(time):
    cups = [Cup(people=people, round_cap_s=600).start() for people in (2, 8)]
    time.run(550_000)
    counts = []
    for cup in cups:
        keys = [played.pk for played in cup.running]
        with CaptureQueriesContext(connection) as queries:
            enforce_caps(keys)
        counts.append(len(queries))
    assert (counts[0], len(told("time-cap"))) == (counts[1], 10)


def test_a_match_that_cannot_be_capped_stays_due_and_holds_no_other_back(time, monkeypatch, caplog):
    broken, sound = Cup(bots=4, game="bee-careful", round_cap_s=180).start().running
    cap_match = rulings.cap_match
    monkeypatch.setattr(
        rulings, "cap_match", lambda key: cap_match("missing" if key == broken.match_id else key)
    )
    assert sweep_caps(time, 181_000) == [sound.match_id]
    assert list(TableMatch.objects.exclude(due_at=None)) == [broken]
    assert f"{broken.match_id} could not be capped" in caplog.text


def test_more_time_that_is_given_while_tables_are_being_capped_reaches_the_rest(time, monkeypatch):
    cup = Cup(bots=4, game="bee-careful", round_cap_s=180).start()
    cap_match = rulings.cap_match

    def cap_and_give_more_time(match_id):
        cap_match(match_id)
        cup.edit(round_cap_s=600)

    monkeypatch.setattr(rulings, "cap_match", cap_and_give_more_time)
    assert len(sweep_caps(time, 181_000)) == 1
    assert len(sweep_caps(time, 420_000)) == 2


def test_a_capped_match_of_bots_ends_after_its_lap_and_the_event_goes_on(time):
    cup = Cup(KNOCKOUT, bots=2, game="bee-careful", round_cap_s=180).start()
    (played,) = cup.running
    assert sweep_caps(time, 181_000) == [played.match_id]
    for _ in range(10):
        advance_match(played.match_id)
        time.run(5000)
    assert cup.record.results[played.match_id].source == "play"


def test_a_later_match_of_a_series_is_capped_only_once_its_players_have_sat_down(time):
    cup = Cup(KNOCKOUT | {"series": 3}, people=2, round_cap_s=600).start()
    time.run(11 * MINUTE_MS)
    cup.play_round()
    assert sweep_caps(time, 1000) == []
    second = sit_down(cup)
    assert sweep_caps(time, 1000) == [second.match_id]


def test_an_outage_moves_the_cap_by_as_long_as_the_match_stood_still(time):
    cup = Cup(people=2, round_cap_s=600).start()
    played = sit_down(cup)
    time.run(5 * MINUTE_MS)
    down_at = clock.now()
    time.jump(20 * MINUTE_MS)
    enforce_caps([played.pk])
    Outage.objects.create(started_at=down_at, ended_at=clock.now())
    assert sweep_caps(time, 5 * MINUTE_MS + 9000) == []
    assert sweep_caps(time, 2000) == [played.match_id]


def test_in_an_arena_the_idle_two_are_seated_in_seconds_or_told_why_not(time):
    cup = Cup(ARENA, people=4).start()
    ended, _ = cup.running
    cup.decide(ended)
    ended_at = clock.now()
    while len(cup.advance().running) < 2:
        (wait,) = (one for one in cup.record.current.waits if one["code"] == "opponents")
        assert set(wait["entrants"]) == set(ended.sides)
        run_until_due(time, cup)
    assert clock.now() - ended_at == timedelta(seconds=15)


def test_a_pause_lets_the_match_finish_and_lasts_until_they_rejoin(time):
    cup = Cup(ARENA, people=2).start()
    entering.pause_entry(cup.people[0], cup.id)
    assert len(cup.advance().running) == 1
    cup.play_round()
    time.run(MINUTE_MS)
    assert cup.advance().running == []
    entering.return_to_event(cup.people[0], cup.id)
    assert len(cup.advance().running) == 1
    swiss = Cup(people=2).start()
    assert refused(entering.pause_entry, swiss.people[0], swiss.id) == "no_pause"


def test_a_qualifier_who_paused_is_still_called_to_the_next_stage(time):
    cup = Cup(ARENA | {"qualify": 2}, KNOCKOUT, people=2).start().play_round()
    entering.pause_entry(cup.people[0], cup.id)
    time.run(5 * MINUTE_MS)
    assert [played.title for played in cup.advance().running] == ["Final"]
